#pragma once

#include "cli/switchboard.hpp"

namespace reparley {

struct RollbackOptions : ReachOptions {};

Exit run_command(const RollbackOptions& options);

}  // namespace reparley
