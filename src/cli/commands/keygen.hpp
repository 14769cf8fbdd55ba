#pragma once

#include <string>
#include <vector>

#include "cli/output.hpp"

namespace reparley {

struct KeygenOptions {
  std::vector<std::string> files;
  Format format = Format::text;
};

Exit run_command(const KeygenOptions& options);

}  // namespace reparley
