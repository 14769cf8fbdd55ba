#pragma once

#include <vector>

#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// What a state file remembers of a party's versions.
std::vector<VersionRecord> line_of(const Program& program, const Membership& member);

/// Whether a running party can go on under `next` with all that it has begun. Fails with
/// `bad-upgrade`. Belongs inside a transaction.
Status check_upgrade(const PartyContext& running, const PartyContext& next);

}  // namespace reparley
