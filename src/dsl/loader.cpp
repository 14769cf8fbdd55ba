#include "dsl/loader.hpp"

#include <fmt/core.h>

#include <new>
#include <utility>

#include "dsl/building/builders.hpp"
#include "dsl/imports.hpp"
#include "dsl/syntax/parser.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

std::optional<Specification> build(SourceFile root, Diagnostics& diagnostics,
                                   const SpecificationLimits& limits) {
  const auto sound = [&, earlier = diagnostics.errors()] {
    return diagnostics.errors() == earlier;
  };
  const auto files = dsl::gather_files(std::move(root), limits, diagnostics);
  if (!sound()) return std::nullopt;
  Specification specification;
  dsl::Quota quota{limits.depth, limits.terms()};
  for (const auto& file : files) {
    const auto tree = dsl::parse_file(file, dsl::Detail::model, quota, diagnostics);
    dsl::check_well_formed(*tree, diagnostics);
    if (sound()) dsl::add_blocks(specification, tree->root());
  }
  if (!sound()) return std::nullopt;
  return specification;
}

}  // namespace

std::optional<Specification> load_specification(const std::string& path, Diagnostics& diagnostics,
                                                const SpecificationLimits& limits) {
  auto text = read_text_file(path, limits.bytes);
  if (text) return parse_specification({path, *std::move(text)}, diagnostics, limits);
  diagnostics.add({text.error().code, text.error().message});
  return std::nullopt;
}

std::optional<Specification> parse_specification(SourceFile file, Diagnostics& diagnostics,
                                                 const SpecificationLimits& limits) {
  const std::string name = file.name;
  try {
    return build(std::move(file), diagnostics, limits);
  } catch (const std::bad_alloc&) {
    diagnostics.add({"limit", fmt::format("there is not enough memory to load {}", name)});
    return std::nullopt;
  }
}

}  // namespace reparley
