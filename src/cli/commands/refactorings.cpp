#include "cli/commands/refactorings.hpp"

#include <fmt/core.h>

#include "cli/views/catalogue.hpp"
#include "refactorings/catalogue.hpp"
#include "support/spelling.hpp"

namespace reparley {

Exit run_command(const RefactoringsOptions& options) {
  if (options.name.empty()) {
    write_out(describe_library(options.format));
    return Exit::fine;
  }
  if (const Refactoring* refactoring = find_refactoring(options.name)) {
    write_out(describe(*refactoring, options.format));
    return Exit::fine;
  }
  std::vector<std::string> known;
  known.reserve(catalogue().size());
  for (const Refactoring& each : catalogue()) known.emplace_back(each.name);
  Diagnostics diagnostics;
  diagnostics.add({.code = "unknown-name",
                   .message = fmt::format("there is no refactoring `{}`", options.name),
                   .fix = suggest(options.name, known)});
  return report(diagnostics, options.format);
}

}  // namespace reparley
