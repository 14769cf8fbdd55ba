#pragma once

#include <string>
#include <vector>

#include "cli/output.hpp"

namespace reparley {

struct FmtOptions {
  std::vector<std::string> files;  ///< Or `-` alone, for standard input.
  bool check = false;
  Format format = Format::text;
};

Exit run_command(const FmtOptions& options);

}  // namespace reparley
