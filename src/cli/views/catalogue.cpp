#include "cli/views/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "cli/views/table.hpp"
#include "dsl/loader.hpp"
#include "dsl/printer.hpp"
#include "refactorings/catalogue.hpp"
#include "refactorings/migration_runner.hpp"
#include "support/json_builder.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::string_view introduction = R"(# Catalogue

Every refactoring of the library, with an example that verifies and what that derives.
[refactorings.md](refactorings.md) says what they have in common, and how to define your own.
`reparley refactorings NAME` shows one in the terminal.

This page is made from the library: `reparley refactorings --format markdown > docs/catalogue.md`.
)";

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\n');
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(" \n") + 1 - first));
}

std::string usage_of(const Refactoring& refactoring) {
  return fmt::format("{}({})", refactoring.name, refactoring.parameters.usage);
}

std::string_view shelf_of(const Refactoring& refactoring) {
  return std::ranges::find_if(shelves(),
                              [&](const Shelf& shelf) {
                                return std::ranges::count(shelf.refactorings, refactoring.name,
                                                          &Refactoring::name) > 0;
                              })
      ->name;
}

/// What `apply` prints for the example, but for the first version, which the example shows.
std::string derived_by(const Refactoring& refactoring) {
  Diagnostics diagnostics;
  const auto example =
      parse_specification({"example.rp", std::string(refactoring.example)}, diagnostics);
  const auto lineage = example ? run_migrations(*example, diagnostics) : std::nullopt;
  if (!lineage) throw std::logic_error(render(diagnostics));
  const std::string first = print(Lineage{.versions = {lineage->versions.front()}});
  return trimmed(print(*lineage).substr(first.size()));
}

Json to_json(const Refactoring& refactoring) {
  std::vector<Json> options;
  options.reserve(refactoring.parameters.options.size());
  for (const std::string_view each : refactoring.parameters.options)
    options.push_back(Json::string(each));
  return ObjectBuilder()
      .add("name", refactoring.name)
      .add("group", shelf_of(refactoring))
      .add("usage", usage_of(refactoring))
      .add("options", Json::list(options))
      .add("summary", refactoring.summary)
      .add("description", trimmed(refactoring.description))
      .add("agent_change", trimmed(refactoring.agent_change))
      .add("example", trimmed(refactoring.example))
      .add("derives", derived_by(refactoring))
      .build();
}

std::string prose_of(const Refactoring& refactoring) {
  const std::string change = trimmed(refactoring.agent_change);
  return fmt::format("{}\n\n{}\n\nAgents: {}\n", refactoring.summary,
                     trimmed(refactoring.description), change.empty() ? "no change." : change);
}

std::string to_markdown(const Refactoring& refactoring) {
  return fmt::format("### {}\n\n`{}`\n\n{}\n```rp\n{}\n```\n\nThis derives:\n\n```\n{}\n```\n",
                     refactoring.name, usage_of(refactoring), prose_of(refactoring),
                     trimmed(refactoring.example), derived_by(refactoring));
}

std::string library_as_markdown() {
  std::string index = "\n| refactoring | group | effect |\n|---|---|---|\n";
  std::string sections;
  for (const auto& [group, refactorings] : shelves()) {
    sections +=
        fmt::format("\n## {}{} refactorings\n", upper_case(group.substr(0, 1)), group.substr(1));
    for (const Refactoring& each : refactorings) {
      index += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", each.name, group, each.summary);
      sections += "\n" + to_markdown(each);
    }
  }
  return std::string(introduction) + index + sections;
}

std::string library_as_json() {
  std::vector<Json> entries;
  entries.reserve(catalogue().size());
  for (const Refactoring& each : catalogue()) entries.push_back(to_json(each));
  return fmt::format("{}\n", Json::list(entries).text());
}

std::string library_as_text() {
  std::vector<std::vector<std::string>> rows{{"refactoring", "group", "effect"}};
  rows.reserve(catalogue().size() + 1);
  for (const Refactoring& each : catalogue()) {
    rows.push_back(
        {std::string(each.name), std::string(shelf_of(each)), std::string(each.summary)});
  }
  return draw_table(rows) + "\n`reparley refactorings NAME` explains one.\n";
}

}  // namespace

std::string describe_library(Format format) {
  if (format == Format::json) return library_as_json();
  return format == Format::markdown ? library_as_markdown() : library_as_text();
}

std::string describe(const Refactoring& refactoring, Format format) {
  if (format == Format::json) return fmt::format("{}\n", to_json(refactoring).text());
  if (format == Format::markdown) return to_markdown(refactoring);
  return fmt::format("{}\n\n{}\nFor example:\n\n{}\n\nThis derives:\n\n{}\n", usage_of(refactoring),
                     prose_of(refactoring), trimmed(refactoring.example), derived_by(refactoring));
}

}  // namespace reparley
