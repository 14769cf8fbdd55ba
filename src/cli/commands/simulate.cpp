#include "cli/commands/simulate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/pipeline.hpp"
#include "cli/script_reader.hpp"
#include "cli/views/simulation_report.hpp"
#include "support/overloaded.hpp"
#include "support/unicode.hpp"
#include "verification/simulation/script.hpp"
#include "verification/simulation/simulator.hpp"

namespace reparley {
namespace {

void play(const ScriptLine& line, Simulator& simulator) {
  std::visit(Overloaded{[&](const ScriptedSend& send) {
                          simulator.send(send.role, send.conversation, send.type, send.payload);
                        },
                        [&](Duration duration) { simulator.wait(duration); }},
             line);
}

Exit simulate(const Program& program, const Cast& cast, Format format) {
  SimulationReport output(program, format);
  Simulator simulator(
      program, cast,
      {.happened = [&](const Happening& happening) { output.add(happening); },
       .logged =
           [](std::string_view line) { write_err(fmt::format("log: {}\n", printable(line))); }});
  ScriptReader input(STDIN_FILENO);
  while (const auto json = input.next()) {
    if (const auto line = read_script_line(*json, program, cast)) {
      play(*line, simulator);
    } else {
      input.reject(line.error());
    }
  }
  simulator.finish();
  output.finish(simulator.standings());
  if (input.had_errors()) return Exit::invalid;
  return output.had_dead_letters() ? Exit::refused : Exit::fine;
}

}  // namespace

// Standard output is for events alone, so diagnostics go to standard error in either format.
Exit run_command(const SimulateOptions& options) {
  Diagnostics diagnostics;
  const auto program = load_program(options.file, diagnostics);
  const Exit loaded = report(diagnostics, Format::text);
  if (!program) return loaded;
  const auto cast = cast_of(*program, options.speaks);
  if (!cast) return report(cast.error(), Format::text);
  return simulate(*program, *cast, options.format);
}

}  // namespace reparley
