#pragma once

#include <span>

#include "protocols/expression.hpp"
#include "protocols/value.hpp"
#include "support/result.hpp"

namespace reparley {

/// The operators that need all their operands: comparisons, `in` and arithmetic.
Result<Value> compute(Operator op, std::span<const Value> operands);

}  // namespace reparley
