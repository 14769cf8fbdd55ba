#include "cli/commands/status.hpp"

#include <fmt/core.h>

#include "cli/views/status_report.hpp"

namespace reparley {

Exit run_command(const StatusOptions& options) {
  Diagnostics diagnostics;
  const auto reach = Reach::open(options, diagnostics);
  if (!reach) return report(diagnostics, options.format);
  const std::vector<PartyStatus> statuses = reach->statuses();
  if (options.format == Format::json) {
    for (const PartyStatus& status : statuses)
      write_out(fmt::format("{}\n", encode(status).text()));
  } else {
    write_out(draw_status(statuses, reach->deployment()));
  }
  return Exit::fine;
}

}  // namespace reparley
