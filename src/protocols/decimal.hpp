#pragma once

#include <compare>
#include <cstdint>

#include "support/json.hpp"
#include "support/result.hpp"

/// Exact arithmetic on JSON numbers. A result keeps the decimal places of its operands, as on an
/// invoice: 19.90 + 0.10 is 20.00. Each fails with `bad-field` rather than lose a digit.
namespace reparley::decimal {

/// No operand or result has more digits than this, written out in full.
inline constexpr std::int64_t most_digits = 10'000;

Result<Json> add(const Json& a, const Json& b);
Result<Json> subtract(const Json& a, const Json& b);
Result<Json> multiply(const Json& a, const Json& b);

/// Fails if the quotient has no end, as a third has not.
Result<Json> divide(const Json& a, const Json& b);

/// The quotient to `places` decimal places; a half goes to the even neighbour.
Result<Json> divide(const Json& a, const Json& b, std::int64_t places);

/// By value, whatever the size: 1.0 equals 1, and 1e999999 is more.
std::strong_ordering compare(const Json& a, const Json& b);

}  // namespace reparley::decimal
