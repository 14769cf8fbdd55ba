#include "dsl/syntax/parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dsl/grammar/file.hpp"
#include "dsl/syntax/token_input.hpp"

namespace reparley::dsl {

std::optional<SyntaxTree> parse_file(const std::shared_ptr<const SourceFile>& file, Detail detail,
                                     Quota& quota, Diagnostics& diagnostics) {
  quota.max_depth = std::min(quota.max_depth, deepest_nesting);
  TokenInput in(file, detail, quota, diagnostics);
  try {
    grammar::matches<grammar::File>(in);
    quota.terms += in.terms();
    return in.take_tree();
  } catch (const TooDeep& refusal) {
    diagnostics.add({"limit", fmt::format("this is nested more than {} deep", quota.max_depth),
                     refusal.place,
                     "split it up; each bracket, operator in a row and step of a path is a level"});
  } catch (const TooManyTerms& refusal) {
    diagnostics.add({"limit",
                     fmt::format("the specification has more than {} terms", quota.max_terms),
                     refusal.place, "shorten it; each statement, value and operator is a term"});
  }
  return std::nullopt;
}

}  // namespace reparley::dsl
