#pragma once

#include <string>

#include "cli/output.hpp"

namespace reparley {

struct RefactoringsOptions {
  std::string name;  ///< Empty for the whole library.
  Format format = Format::text;
};

Exit run_command(const RefactoringsOptions& options);

}  // namespace reparley
