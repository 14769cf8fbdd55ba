#include "cli/commands/diff.hpp"

#include <fmt/core.h>

#include "cli/pipeline.hpp"
#include "cli/views/role_changes.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

std::size_t version_named(const std::string& name, std::size_t usual, const Lineage& lineage,
                          Diagnostics& diagnostics) {
  if (name.empty()) return usual;
  if (const Protocol* version = find_named(lineage.versions, name)) {
    return static_cast<std::size_t>(version - lineage.versions.data());
  }
  diagnostics.add({.code = "bad-option",
                   .message = fmt::format("there is no version `{}`", name),
                   .fix = suggest(name, names_in(lineage.versions))});
  return usual;
}

}  // namespace

Exit run_command(const DiffOptions& options) {
  Diagnostics diagnostics;
  const auto lineage = load_lineage(options.file, diagnostics);
  if (!lineage) return report(diagnostics, options.format);
  const std::size_t from = version_named(options.from, 0, *lineage, diagnostics);
  const std::size_t to =
      version_named(options.to, lineage->migrations.size(), *lineage, diagnostics);
  if (from > to) {
    diagnostics.add({.code = "bad-option",
                     .message = fmt::format("`{}` comes after `{}`", options.from, options.to),
                     .fix = "swap --from and --to"});
  }
  if (diagnostics.errors() > 0) return report(diagnostics, options.format);
  write_err(render(diagnostics));
  write_out(describe(role_changes(*lineage, from, to), lineage->versions[from].name,
                     lineage->versions[to].name, options.format));
  return Exit::fine;
}

}  // namespace reparley
