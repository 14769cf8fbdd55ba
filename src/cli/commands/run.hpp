#pragma once

#include <string>
#include <vector>

#include "cli/deployments.hpp"
#include "cli/output.hpp"

namespace reparley {

struct RunOptions : DeploymentOptions {
  std::vector<std::string> parties;  ///< Or groups, to host here. None: all, in a process each.
  bool until_done = false;
  bool verify = true;
  bool supervised = false;  ///< This is the process of one party, started by `run` itself.
};

Exit run_command(const RunOptions& options);

}  // namespace reparley
