#pragma once

#include <string>

#include "cli/output.hpp"

namespace reparley {

struct CheckOptions {
  std::string file;
  Format format = Format::text;
};

Exit run_command(const CheckOptions& options);

}  // namespace reparley
