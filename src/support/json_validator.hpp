#pragma once

#include <cstddef>
#include <string>

#include "support/result.hpp"

namespace reparley {

constexpr bool is_json_blank(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

/// The check behind `Json::parse`.
///
/// It is our own because a payment's numbers must pass whatever their size. simdjson and
/// nlohmann/json refuse or round integers past 64 bits, and accept a key twice.
Status validate_json(const std::string& text, std::size_t max_depth);

}  // namespace reparley
