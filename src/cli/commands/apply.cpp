#include "cli/commands/apply.hpp"

#include <fmt/core.h>

#include "cli/pipeline.hpp"
#include "cli/views/findings.hpp"
#include "dsl/printer.hpp"
#include "refactorings/catalogue.hpp"
#include "support/spelling.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

struct Counts {
  std::size_t steps = 0;
  std::size_t interceptors = 0;
};

Counts count(const Lineage& lineage) {
  Counts counts;
  for (const Migration& migration : lineage.migrations) {
    counts.steps += migration.steps.size();
    for (const Chain& chain : migration.chains) counts.interceptors += chain.interceptors.size();
  }
  return counts;
}

Json to_json(const Chain& chain, const Migration& migration) {
  std::vector<Json> interceptors;
  for (const Interceptor& interceptor : chain.interceptors) {
    ObjectBuilder entry;
    entry.add("text", to_text(interceptor));
    if (const auto step = interceptor.step) {
      entry.add("step", *step + 1).add("refactoring", migration.steps[*step].refactoring.text);
    }
    interceptors.push_back(entry.build());
  }
  return ObjectBuilder()
      .add("migration", migration.name.text)
      .add("role", chain.role.text)
      .add("interceptors", Json::list(interceptors))
      .build();
}

std::string_view agent_change_of(const Step& step) {
  const Refactoring* refactoring = find_refactoring(step.refactoring.text);
  return refactoring != nullptr ? refactoring->agent_change : "";
}

Json agent_changes(const Lineage& lineage) {
  std::vector<Json> changes;
  for (const Migration& migration : lineage.migrations) {
    for (std::size_t i = 0; i < migration.steps.size(); ++i) {
      const std::string_view change = agent_change_of(migration.steps[i]);
      if (change.empty()) continue;
      changes.push_back(ObjectBuilder()
                            .add("migration", migration.name.text)
                            .add("step", i + 1)
                            .add("text", to_text(migration.steps[i]))
                            .add("change", change)
                            .build());
    }
  }
  return Json::list(changes);
}

std::string json_report(const Lineage& lineage, const Diagnostics& diagnostics) {
  std::vector<Json> chains;
  for (const Migration& migration : lineage.migrations) {
    for (const Chain& chain : migration.chains) chains.push_back(to_json(chain, migration));
  }
  const Counts counts = count(lineage);
  return findings_report(diagnostics)
      .add("steps", counts.steps)
      .add("interceptors", counts.interceptors)
      .add("messages", Json::strings(names_in(lineage.versions.back().messages)))
      .add("versions", Json::strings(names_in(lineage.versions)))
      .add("chains", Json::list(chains))
      .add("agent_changes", agent_changes(lineage))
      .text();
}

std::string rp_file(const Lineage& lineage) {
  std::string text = applied_text(lineage);
  if (const std::size_t most = SpecificationLimits().bytes; text.size() > most) {
    write_err(
        render({.code = "limit",
                .message = fmt::format("the printed file is larger than {}", describe_size(most)),
                .fix = "only a deployment that raises `spec_size` can read it",
                .severity = Severity::warning}));
  }
  return text;
}

}  // namespace

std::string applied_text(const Lineage& lineage) {
  const Counts counts = count(lineage);
  return fmt::format("// {}, {}, {} on the wire.\n\n{}", counted(counts.steps, "step"),
                     counted(counts.interceptors, "interceptor"),
                     counted(lineage.versions.back().messages.size(), "message"),
                     print(lineage, agent_change_of));
}

Exit run_command(const ApplyOptions& options) {
  Diagnostics diagnostics;
  const auto program = load_program(options.file, diagnostics);
  if (!program) return report(diagnostics, options.format);
  if (options.format == Format::text) write_err(render(diagnostics));
  if (options.verify) {
    if (const auto unverified = verify_first(*program, {*cast_of(*program)}, options.format))
      return unverified->exit;
  }
  const Lineage& lineage = program->lineage();
  if (!options.output.empty()) {
    const Status saved = write_beside(lineage, options.output, rp_file(lineage));
    if (!saved) return report(saved.error(), options.format);
  }
  if (options.format == Format::json) {
    write_out(json_report(lineage, diagnostics) + "\n");
  } else if (options.output.empty()) {
    write_out(rp_file(lineage));
  }
  return Exit::fine;
}

}  // namespace reparley
