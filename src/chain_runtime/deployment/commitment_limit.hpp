#pragma once

#include <vector>

#include "chain_runtime/deployment/membership.hpp"

namespace reparley {

/// Reports each commitment of which a later version makes the party a debtor, unless it comes
/// unchanged from the version that its agent speaks, or `may_commit` has its name or its terms.
void check_commitments(const Membership& member, const std::vector<Name>& may_commit,
                       const Program& program, Diagnostics& diagnostics);

}  // namespace reparley
