#pragma once

#include "cli/output.hpp"
#include "cli/reach.hpp"

namespace reparley {

struct StatusOptions : ReachOptions {};

Exit run_command(const StatusOptions& options);

}  // namespace reparley
