#include "dsl/syntax/parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dsl/grammar/file.hpp"
#include "dsl/syntax/token_input.hpp"

namespace reparley::dsl {

std::optional<SyntaxTree> parse_file(const std::shared_ptr<const SourceFile>& file, Detail detail,
                                     std::size_t max_depth, Diagnostics& diagnostics) {
  max_depth = std::min(max_depth, deepest_nesting);
  TokenInput in(file, detail, max_depth, diagnostics);
  try {
    grammar::matches<grammar::File>(in);
    return in.take_tree();
  } catch (const TooDeep& refusal) {
    diagnostics.add({"limit", fmt::format("this is nested more than {} deep", max_depth),
                     refusal.place,
                     "split it up; each bracket, operator in a row and step of a path is a level"});
    return std::nullopt;
  }
}

}  // namespace reparley::dsl
