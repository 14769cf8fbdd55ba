#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/output.hpp"
#include "cli/reach.hpp"

namespace reparley {

struct DeadOptions : ReachOptions {
  std::string action;  ///< `list`, `retry` or `drop`.
  std::vector<std::string> numbers;
  std::optional<std::string> code;
  bool all = false;
};

Exit run_command(const DeadOptions& options);

}  // namespace reparley
