#pragma once

#include <cstdlib>
#include <string>

#include "testing/process.hpp"

namespace reparley::testing {

/// Runs a script in `folder`, with this build's programs on the path and both outputs in `out`.
inline Finished run_shell(const std::string& script, const std::string& folder) {
  return run_process({"env", "-C", folder, "PATH=" + built("") + ":" + std::getenv("PATH"), "bash",
                      "-c", "exec 2>&1\n" + script});
}

}  // namespace reparley::testing
