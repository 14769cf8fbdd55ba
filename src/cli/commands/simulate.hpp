#pragma once

#include <string>
#include <vector>

#include "cli/output.hpp"

namespace reparley {

struct SimulateOptions {
  std::string file;
  std::vector<std::string> speaks;
  Format format = Format::text;
};

Exit run_command(const SimulateOptions& options);

}  // namespace reparley
