#pragma once

#include <optional>
#include <string>

#include "cli/deployments.hpp"
#include "cli/output.hpp"

namespace reparley {

struct TraceOptions : DeploymentOptions {
  std::optional<std::string> conversation;
};

Exit run_command(const TraceOptions& options);

}  // namespace reparley
