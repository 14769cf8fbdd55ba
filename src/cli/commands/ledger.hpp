#pragma once

#include "cli/deployments.hpp"
#include "cli/output.hpp"

namespace reparley {

struct LedgerOptions : DeploymentOptions {};

Exit run_command(const LedgerOptions& options);

}  // namespace reparley
