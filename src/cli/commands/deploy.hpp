#pragma once

#include "cli/switchboard.hpp"

namespace reparley {

struct DeployOptions : ReachOptions {
  bool verify = true;
};

Exit run_command(const DeployOptions& options);

}  // namespace reparley
