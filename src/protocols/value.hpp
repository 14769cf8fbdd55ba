#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "support/json.hpp"

namespace reparley {

/// What an expression gives. Empty is "absent", which is not `null`.
using Value = std::optional<Json>;

/// Absent unless `value` is an object with that key, or may be one.
Value member_of(const Json& value, std::string_view key);

inline Result<Value> as_value(const Result<Json>& json) {
  if (!json) return json.error();
  return *json;
}

/// Whether the verifier leaves anything in these open.
bool any_unknown(std::span<const Value> values);

/// Equality by meaning: numbers by value, strings unescaped, members in any order.
bool same_value(const Json& a, const Json& b);

/// "absent", "a string", …: for messages, which never quote a body's values.
std::string_view describe(const Value& value);

}  // namespace reparley
