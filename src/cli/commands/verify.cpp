#include "cli/commands/verify.hpp"

#include <algorithm>

#include "cli/pipeline.hpp"
#include "cli/progress.hpp"
#include "cli/views/verdict.hpp"
#include "verification/adoption.hpp"

namespace reparley {
namespace {

Result<SearchOptions> search_options(const VerifyOptions& options) {
  SearchOptions search{.max_states = options.max_states, .reduce = options.reduce};
  if (options.conversations || options.repeat) {
    search.bound = {options.conversations.value_or(1), options.repeat.value_or(1)};
  }
  if (options.memory_limit) search.allowance.memory = *options.memory_limit;
  if (options.time_limit.empty()) return search;
  const bool bare = options.time_limit.find_first_not_of("0123456789") == std::string::npos;
  const auto time = parse_duration(options.time_limit + (bare ? "s" : ""));
  if (!time) return Error{"bad-option", "--time-limit: " + time.error().message};
  search.allowance.time = *time;
  return search;
}

Status save_trace(const Verdict& verdict, const Program& program, const std::string& path) {
  const auto first = std::ranges::find_if(
      verdict.findings, [](auto& each) { return each.counterexample.has_value(); });
  if (path.empty() || first == verdict.findings.end()) return {};
  return write_beside(program.lineage(), path,
                      to_json_lines(first->counterexample->trace, program));
}

Exit verify_cast(const Program& program, const Diagnostics& diagnostics,
                 const SearchOptions& search, const VerifyOptions& options) {
  const auto cast = cast_of(program, options.speaks);
  if (!cast) return report(cast.error(), options.format);
  Verdict verdict = verify_with_progress(program, *cast, search);
  prepend(diagnostics, verdict);
  write_out(describe(verdict, program, options.format));
  const Status saved = save_trace(verdict, program, options.trace);
  return saved ? exit_for(verdict) : report(saved.error(), Format::text);
}

Exit verify_every_mix(const Program& program, const SearchOptions& search, Format format) {
  const auto casts = every_mix(program);
  if (!casts) return report(casts.error(), format);
  std::vector<Adoption> mixes;
  Exit exit = Exit::fine;
  for (const Cast& cast : *casts) {
    mixes.push_back({cast, verify_with_progress(program, cast, search)});
    // One unsafe mix answers the question, however many are undecided.
    const Exit of_mix = exit_for(mixes.back().verdict);
    if (of_mix != Exit::fine && exit != Exit::refused) exit = of_mix;
  }
  write_out(describe(mixes, program, format));
  return exit;
}

}  // namespace

Exit run_command(const VerifyOptions& options) {
  const auto search = search_options(options);
  if (!search) return report(search.error(), options.format);
  Diagnostics diagnostics;
  const auto program = load_program(options.file, diagnostics);
  if (!program) return report(diagnostics, options.format);
  if (!options.every_mix) return verify_cast(*program, diagnostics, *search, options);
  write_err(render(diagnostics));
  return verify_every_mix(*program, *search, options.format);
}

}  // namespace reparley
