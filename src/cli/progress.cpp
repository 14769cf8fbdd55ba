#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/output.hpp"

namespace reparley {

Verdict verify_with_progress(const Program& program, const Cast& cast, SearchOptions options) {
  constexpr std::string_view wipe = "\r\x1B[K";
  const bool on_terminal = isatty(STDERR_FILENO) == 1;
  int reports = 0;
  options.allowance.progress = [&](std::size_t states) {
    const auto elapsed = std::chrono::steady_clock::now() - options.allowance.start;
    const auto line =
        fmt::format("searching: {} states, {} s", states, elapsed / std::chrono::seconds(1));
    if (on_terminal) write_err(fmt::format("{}{}", wipe, line));
    if (reports++ % 5 == 0 && !on_terminal) write_err(line + "\n");
  };
  Verdict verdict = verify(program, cast, options);
  if (on_terminal && reports > 0) write_err(wipe);
  return verdict;
}

}  // namespace reparley
