#pragma once

#include <string>

#include "cli/output.hpp"

namespace reparley {

struct ApplyOptions {
  std::string file;
  std::string output;  ///< Empty for standard output.
  bool verify = true;
  Format format = Format::text;
};

Exit run_command(const ApplyOptions& options);

}  // namespace reparley
