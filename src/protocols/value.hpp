#pragma once

#include <optional>
#include <string_view>

#include "support/json.hpp"

namespace reparley {

/// What an expression gives. Empty is "absent", which is not `null`.
using Value = std::optional<Json>;

/// Equality by meaning: numbers by value, strings unescaped, members in any order.
bool same_value(const Json& a, const Json& b);

/// "absent", "a string", …: for messages, which never quote a body's values.
std::string_view describe(const Value& value);

}  // namespace reparley
