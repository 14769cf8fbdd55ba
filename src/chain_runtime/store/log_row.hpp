#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "support/duration.hpp"
#include "support/json.hpp"

namespace reparley {

/// What one commit has changed, in the tables that nearly every message touches. Each of the lists
/// is laid out in docs/formats.md.
struct LogRow {
  Instant time;
  std::uint64_t last_entry = 0;
  Json links;
  Json streams;
  Json journal;
  Json ledger;
  Json conversations;
  Json states;
  Json parcels;
};

/// Reads one of the short lists in a `LogRow`. Each call takes its next value.
class Tuple {
 public:
  explicit Tuple(const Json& list) : values_(list.elements()) {}

  const Json& json() {
    if (next_ == values_.size()) throw DamagedStore("a row of the log is cut short");
    return values_[next_++];
  }

  std::optional<std::string> optional_text() { return json().as_string(); }
  std::string text() { return present(optional_text()); }
  std::uint64_t number() { return present(json().as_integer()); }

 private:
  template <class T>
  static T present(std::optional<T> value) {
    if (!value) throw DamagedStore("a row of the log holds a value of the wrong kind");
    return *std::move(value);
  }

  std::vector<Json> values_;
  std::size_t next_ = 0;
};

}  // namespace reparley
