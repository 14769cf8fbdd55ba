#include "dsl/formatter.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>
#include <vector>

#include "dsl/building/builders.hpp"
#include "dsl/formatting/layout.hpp"
#include "dsl/formatting/pieces.hpp"
#include "dsl/syntax/parser.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

using File = std::shared_ptr<const SourceFile>;

/// All that one file says.
struct Content {
  std::vector<std::string> imports;
  Specification blocks;

  bool operator==(const Content&) const = default;
};

std::optional<dsl::SyntaxTree> tree_of(const File& file, dsl::Detail detail,
                                       const SpecificationLimits& limits,
                                       Diagnostics& diagnostics) {
  dsl::Quota quota{limits.depth, limits.terms()};
  return dsl::parse_file(file, detail, quota, diagnostics);
}

std::optional<Content> content_of(const File& file, const SpecificationLimits& limits,
                                  Diagnostics& diagnostics) {
  const std::size_t earlier = diagnostics.errors();
  const auto tree = tree_of(file, dsl::Detail::model, limits, diagnostics);
  if (diagnostics.errors() == earlier) dsl::check_well_formed(*tree, diagnostics);
  if (diagnostics.errors() > earlier) return std::nullopt;
  Content content;
  dsl::add_blocks(content.blocks, tree->root());
  for (const dsl::Node& node : tree->root().children()) {
    if (node.kind() == dsl::NodeKind::import_path) content.imports.emplace_back(node.text());
  }
  return content;
}

}  // namespace

std::optional<std::string> formatted(SourceFile source, Diagnostics& diagnostics,
                                     const SpecificationLimits& limits) {
  const auto file = std::make_shared<const SourceFile>(std::move(source));
  const auto content = content_of(file, limits, diagnostics);
  if (!content) return std::nullopt;

  const auto tree = tree_of(file, dsl::Detail::layout, limits, diagnostics);
  auto text = dsl::lay_out(file->text, dsl::pieces_of(file->text, *tree), limits.bytes);
  if (!text) {
    diagnostics.add({"limit", fmt::format("once formatted, {} would be larger than {}", file->name,
                                          describe_size(limits.bytes))});
    return std::nullopt;
  }

  Diagnostics of_result;
  const auto result = std::make_shared<const SourceFile>(SourceFile{file->name, *text});
  if (content_of(result, limits, of_result) == content) return text;
  diagnostics.add({.code = "internal",
                   .message = fmt::format("formatting would change what {} says", file->name),
                   .fix = "this is a fault in Reparley; please report it with the file"});
  return std::nullopt;
}

}  // namespace reparley
