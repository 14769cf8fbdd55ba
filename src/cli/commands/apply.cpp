#include "cli/commands/apply.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/pipeline.hpp"
#include "cli/views/findings.hpp"
#include "dsl/printer.hpp"
#include "support/spelling.hpp"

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

Json list_of(const std::vector<std::string>& names) {
  std::vector<Json> strings;
  strings.reserve(names.size());
  for (const std::string& name : names) strings.push_back(Json::string(name));
  return Json::list(strings);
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

std::string json_report(const Lineage& lineage, const Diagnostics& diagnostics) {
  std::vector<Json> chains;
  for (const Migration& migration : lineage.migrations) {
    for (const Chain& chain : migration.chains) chains.push_back(to_json(chain, migration));
  }
  const Counts counts = count(lineage);
  return findings_report(diagnostics)
      .add("steps", counts.steps)
      .add("interceptors", counts.interceptors)
      .add("messages", list_of(names_in(lineage.versions.back().messages)))
      .add("versions", list_of(names_in(lineage.versions)))
      .add("chains", Json::list(chains))
      .text();
}

std::string rp_file(const Lineage& lineage) {
  const Counts counts = count(lineage);
  return fmt::format("// {}, {}, {} on the wire.\n\n{}", counted(counts.steps, "step"),
                     counted(counts.interceptors, "interceptor"),
                     counted(lineage.versions.back().messages.size(), "message"), print(lineage));
}

/// The printed file has no steps, so writing it over a source would lose them.
Status save(const Lineage& lineage, const ApplyOptions& options) {
  const auto is_output = [&](const Name& declared) {
    std::error_code ignored;
    const auto& source = declared.place.file;
    return source && std::filesystem::equivalent(source->name, options.output, ignored);
  };
  const auto holds = [&](const auto& block) { return is_output(block.name); };
  if (std::ranges::any_of(lineage.versions, holds) ||
      std::ranges::any_of(lineage.migrations, holds)) {
    return Error{"bad-option", fmt::format("{} is part of the specification; write to another file",
                                           options.output)};
  }
  return write_file(options.output, rp_file(lineage));
}

}  // namespace

Exit run_command(const ApplyOptions& options) {
  Diagnostics diagnostics;
  const auto lineage = load_lineage(options.file, diagnostics);
  if (!lineage) return report(diagnostics, options.format);
  if (!options.output.empty()) {
    if (const Status saved = save(*lineage, options); !saved)
      return report(saved.error(), options.format);
  }
  if (options.format == Format::json) {
    write_out(json_report(*lineage, diagnostics) + "\n");
    return Exit::fine;
  }
  if (options.output.empty()) write_out(rp_file(*lineage));
  return report(diagnostics, options.format);
}

}  // namespace reparley
