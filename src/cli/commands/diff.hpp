#pragma once

#include <string>

#include "cli/output.hpp"

namespace reparley {

struct DiffOptions {
  std::string file;
  std::string from;  ///< Empty for the first version.
  std::string to;    ///< Empty for the last.
  Format format = Format::text;
};

Exit run_command(const DiffOptions& options);

}  // namespace reparley
