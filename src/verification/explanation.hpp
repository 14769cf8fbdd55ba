#pragma once

#include <vector>

#include "support/diagnostic.hpp"
#include "verification/replay.hpp"

namespace reparley {

/// The role in whose chain it goes wrong.
RoleId culprit_of(const explorer::Fault& fault, const Replay& replay, const Program& program);

/// A fault of a replay in words: what went wrong, the step or declaration to blame, and a likely
/// fix.
Diagnostic explain(const explorer::Fault& fault, const Replay& replay, const Program& program);

/// The replay's happenings, ending in the fault as a dead letter, whether or not it is one.
std::vector<Happening> story_of(const explorer::Fault& fault, const Replay& replay,
                                const Program& program);

}  // namespace reparley
