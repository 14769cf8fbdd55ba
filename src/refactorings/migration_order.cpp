#include "refactorings/migration_order.hpp"

#include <fmt/core.h>

#include <map>

#include "protocols/vocabulary.hpp"

namespace reparley {
namespace {

using ByVersion = std::map<Name, const Migration*>;

void report_break(std::string message, const Place& place, Diagnostics& diagnostics) {
  diagnostics.add({"broken-line", std::move(message), place,
                   "each migration must start from the version that the one before it leads to"});
}

ByVersion index_by(Name Migration::* end, std::string_view verb, const Specification& specification,
                   Diagnostics& diagnostics) {
  ByVersion index;
  for (const Migration& migration : specification.migrations) {
    const Name& version = migration.*end;
    if (const auto [other, added] = index.emplace(version, &migration); !added) {
      report_break(fmt::format("both `{}` and `{}` {} `{}`", other->second->name.text,
                               migration.name.text, verb, version.text),
                   version.place, diagnostics);
    }
  }
  return index;
}

void check_names(const Specification& specification, Diagnostics& diagnostics) {
  Vocabulary names("migration", "the specification");
  Vocabulary versions("protocol", "the specification", specification.protocols);
  for (const Migration& migration : specification.migrations) versions.add(migration.target);
  for (const Migration& migration : specification.migrations) {
    names.declare(migration.name, diagnostics);
    versions.expect(migration.source, diagnostics);
  }
}

}  // namespace

std::vector<const Migration*> order_migrations(const Specification& specification,
                                               Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.errors();
  check_names(specification, diagnostics);
  ByVersion leaving = index_by(&Migration::source, "start from", specification, diagnostics);
  const ByVersion entering = index_by(&Migration::target, "lead to", specification, diagnostics);
  if (diagnostics.errors() > errors) return {};

  const auto first = std::ranges::find_if(specification.migrations, [&](const Migration& each) {
    return !entering.contains(each.source);
  });
  std::vector<const Migration*> line;
  if (first != specification.migrations.end()) {
    for (auto next = leaving.extract(first->source); next;
         next = leaving.extract(line.back()->target)) {
      line.push_back(next.mapped());
    }
  }
  if (leaving.empty()) return line;
  const Migration& stray = *leaving.begin()->second;
  report_break(line.empty()
                   ? fmt::format("the migrations lead from `{}` back to it", stray.source.text)
                   : fmt::format("`{}` is not on the line from `{}` to `{}`", stray.name.text,
                                 line.front()->source.text, line.back()->target.text),
               stray.source.place, diagnostics);
  return {};
}

}  // namespace reparley
