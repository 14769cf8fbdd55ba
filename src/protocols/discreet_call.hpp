#pragma once

#include <span>

#include "protocols/expression.hpp"
#include "protocols/procedures.hpp"

namespace reparley {

/// Runs a built-in procedure on the values of `call`'s arguments. Where the environment has
/// secrets, an error or a line of the log that would quote a computed value quotes `call` instead.
Result<Value> run_discreetly(const Procedure& procedure, const Call& call,
                             std::span<const Value> arguments, Environment& environment);

}  // namespace reparley
