#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/duration.hpp"
#include "support/json.hpp"
#include "support/result.hpp"

namespace reparley {

/// A call of an external procedure.
struct Request {
  std::string id;  ///< The idempotency key.
  std::string procedure;
  Json arguments;  ///< A list.
};

struct Answer {
  std::string id;
  Result<Json> result;
};

/// All that an event has drawn from outside, so that running it again takes the same course.
struct Progress {
  struct Call {
    Request request;
    std::optional<Result<Json>> result;
  };

  Instant time;
  std::vector<std::uint64_t> draws;
  std::vector<Call> calls;  ///< Only the last can lack its result.

  bool awaits_answer() const { return !calls.empty() && !calls.back().result; }
};

Json encode(const Request& request);

/// A call that has failed is written as one with no result.
Json encode(const Progress& progress);
Result<Progress> decode_progress(const Json& json);

}  // namespace reparley
