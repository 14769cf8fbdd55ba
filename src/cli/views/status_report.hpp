#pragma once

#include <string>
#include <vector>

#include "chain_runtime/deployment/deployment.hpp"
#include "chain_runtime/oversight/party_status.hpp"

namespace reparley {

/// A table for each matter that there is something to say of. The members of a group that stand
/// alike share a row.
std::string draw_status(const std::vector<PartyStatus>& statuses, const Deployment& deployment);

}  // namespace reparley
