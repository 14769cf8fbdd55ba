#pragma once

#include <string>

#include "cli/output.hpp"
#include "protocols/lineage.hpp"

namespace reparley {

struct ApplyOptions {
  std::string file;
  std::string output;  ///< Empty for standard output.
  bool verify = true;
  Format format = Format::text;
};

/// The file that `apply` prints. It imports nothing.
std::string applied_text(const Lineage& lineage);

Exit run_command(const ApplyOptions& options);

}  // namespace reparley
