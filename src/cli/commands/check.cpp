#include "cli/commands/check.hpp"

#include <fmt/format.h>

#include "cli/pipeline.hpp"
#include "support/unicode.hpp"

namespace reparley {

Exit run_command(const CheckOptions& options) {
  Diagnostics diagnostics;
  const auto lineage = load_lineage(options.file, diagnostics);
  const Exit exit = report(diagnostics, options.format);
  if (lineage && options.format == Format::text) {
    const std::string line = fmt::to_string(fmt::join(names_in(lineage->versions), " -> "));
    write_out(fmt::format("ok: {}\n", printable(line)));
  }
  return exit;
}

}  // namespace reparley
