#pragma once

#include "cli/switchboard.hpp"

namespace reparley {

struct RollbackOptions : ReleaseOptions {};

Exit run_command(const RollbackOptions& options);

}  // namespace reparley
