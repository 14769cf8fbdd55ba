#pragma once

#include "protocols/protocol.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Reports `target-mismatch` for each difference between what a migration's steps made and the
/// target that was declared. Order is no difference, and formulas are compared by what they say.
void check_target(const Protocol& made, const Protocol& target, Diagnostics& diagnostics);

}  // namespace reparley
