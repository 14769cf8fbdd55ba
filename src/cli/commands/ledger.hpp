#pragma once

#include <optional>
#include <string>

#include "cli/deployments.hpp"
#include "cli/output.hpp"

namespace reparley {

struct LedgerOptions : InspectionOptions {
  std::optional<std::string> conversation;
  bool open = false;
  bool violated = false;
};

Exit run_command(const LedgerOptions& options);

}  // namespace reparley
