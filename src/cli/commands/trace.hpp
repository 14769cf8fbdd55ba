#pragma once

#include <optional>
#include <string>

#include "cli/deployments.hpp"
#include "cli/output.hpp"

namespace reparley {

struct TraceOptions : InspectionOptions {
  std::optional<std::string> conversation;
};

Error unknown_conversation(const std::string& name);

Exit run_command(const TraceOptions& options);

}  // namespace reparley
