#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "support/json.hpp"

namespace reparley {

/// What a message carries.
struct Payload {
  Json body = Json::empty_object();
  std::optional<Json> meta;  ///< Headers: an object, if there are any.

  std::size_t size() const { return body.text().size() + (meta ? meta->text().size() : 0); }

  bool operator==(const Payload&) const = default;
};

using Variables = std::map<std::string, Json, std::less<>>;

/// What one message may cost. A deployment can raise each.
struct MessageLimits {
  std::size_t bytes = std::size_t{4} * 1024 * 1024;  ///< Of body and headers together.
  std::size_t depth = Json::default_max_depth;       ///< Of the body.
  std::size_t hops = 256;                            ///< Wire messages that it causes.
};

}  // namespace reparley
