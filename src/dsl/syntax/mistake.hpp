#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "dsl/syntax/token.hpp"
#include "support/source.hpp"

namespace reparley::dsl {

/// What one rule accepts: symbols and keywords as they are spelled, or a phrase such as "a name".
using Alternatives = std::span<const std::string_view>;

/// A token, and what rules asked for there in vain.
struct Attempt {
  Token token;
  std::vector<const Alternatives*> wanted;

  bool wants(std::string_view spelling) const {
    return std::ranges::any_of(wanted, [&](const Alternatives* alternatives) {
      return std::ranges::find(*alternatives, spelling) != alternatives->end();
    });
  }
};

/// A statement that no rule matches. The fault is taken to lie where the rules got farthest.
struct Mistake {
  std::shared_ptr<const SourceFile> file;
  std::string_view before;           ///< The text up to the end of the token before the statement.
  Token first;                       ///< The statement's first token.
  Attempt previous;                  ///< At the last token that fitted.
  Attempt failure;                   ///< At the first that did not.
  std::vector<Token> open_brackets;  ///< Of the statement, at the failure; the innermost last.

  /// Whether it failed so early that it may be no statement of this block at all.
  bool is_unrecognised() const {
    return failure.token.offset == first.offset || previous.token.offset == first.offset;
  }

  /// Whether the statement could have ended here, and what follows could start the next.
  bool lacks_semicolon() const {
    const bool starts_next = failure.token.can_be_name() || failure.token.kind == TokenKind::end;
    return starts_next && open_brackets.empty() && failure.token.offset > first.offset &&
           failure.wants(";");
  }
};

}  // namespace reparley::dsl
