#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/syntax/token.hpp"
#include "dsl/syntax/tree.hpp"

namespace reparley::dsl {

/// What stands before a token, where no comment does.
enum class Gap : std::uint8_t {
  none,
  space,
  none_or_line,   ///< A line end if the author put one.
  space_or_line,  ///< Likewise.
  line,
};

/// A token, and the part that it plays in the layout of its file.
struct Piece {
  enum class Letters : std::uint8_t { as_written, lower, upper };

  /// An entry is a message, a commitment or a type under its heading.
  enum class Starts : std::uint8_t { nothing, statement, entry };

  Token token;
  Gap gap = Gap::space_or_line;
  Letters letters = Letters::as_written;
  Starts starts = Starts::nothing;
  bool opens_declaration = false;  ///< The `{` of any block but those after `do` and `with`.

  bool opens() const { return token.is("(") || token.is("[") || token.is("{"); }
  bool closes() const { return token.is(")") || token.is("]") || token.is("}"); }
  bool separates() const { return token.is(",") || token.is(";"); }

  std::string spelling_in(std::string_view text) const;
};

/// One for each token of `text`, and last, one for its end. `tree` must be the text's, with
/// `Detail::layout` and no mistake.
std::vector<Piece> pieces_of(std::string_view text, const SyntaxTree& tree);

}  // namespace reparley::dsl
