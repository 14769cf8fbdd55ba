#include "dsl/syntax/recovery.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "dsl/syntax/explanation.hpp"

namespace reparley::dsl {
namespace {

/// A file that is in some other language has a mistake on every line, and few are reported.
constexpr std::size_t most_mistakes = 1000;

std::vector<Token> find_open_brackets(const Mistake& mistake) {
  std::vector<Token> open;
  for (Token token = mistake.first; token.offset < mistake.failure.token.offset;
       token = token_at(mistake.file->text, token.end())) {
    if (token.is("(") || token.is("[") || token.is("{")) open.push_back(token);
    if ((token.is(")") || token.is("]") || token.is("}")) && !open.empty()) open.pop_back();
  }
  return open;
}

/// Walks from a failure to the end of its statement.
class Skipper {
 public:
  explicit Skipper(const Mistake& mistake)
      : text_(mistake.file->text),
        last_(mistake.previous.token),
        next_(mistake.failure.token),
        earlier_braces_(std::ranges::count_if(mistake.open_brackets,
                                              [](const Token& token) { return token.is("{"); })) {}

  Token last_of_statement() {
    while (!at_end_of_block()) {
      advance();
      if (at_end_of_statement()) break;
    }
    return last_;
  }

 private:
  std::ptrdiff_t braces() const { return earlier_braces_ + later_braces_; }

  void advance() {
    last_ = std::exchange(next_, token_at(text_, next_.end()));
    if (last_.is("{")) ++later_braces_;
    if (last_.is("}")) --(later_braces_ > 0 ? later_braces_ : earlier_braces_);
  }

  bool at_end_of_block() const {
    return next_.kind == TokenKind::end || (next_.is("}") && braces() == 0);
  }

  /// A brace that was open at the failure holds no statements, or the failure would be one of
  /// theirs. So where a `;` ends a line inside it, its `}` has been forgotten.
  bool at_end_of_statement() const {
    if (last_.is("}")) return braces() == 0 && next_.can_be_name();
    if (!last_.is(";") || later_braces_ > 0) return false;
    return earlier_braces_ == 0 || on_separate_lines(text_, last_, next_);
  }

  std::string_view text_;
  Token last_;
  Token next_;
  std::ptrdiff_t earlier_braces_;  ///< Opened before the failure, and still open.
  std::ptrdiff_t later_braces_ = 0;
};

}  // namespace

Token Recovery::after(Mistake mistake, bool in_block) {
  mistake.open_brackets = find_open_brackets(mistake);
  report(mistake, in_block);
  ++mistakes_;
  last_offset_ = mistake.failure.token.offset;
  const bool lacks_brace = mistake.failure.wants("{") && mistake.open_brackets.empty();
  in_doubt_ = mistake.is_unrecognised() || mistake.lacks_semicolon() || lacks_brace;
  if (mistake.lacks_semicolon()) return mistake.previous.token;
  const Token last = Skipper(mistake).last_of_statement();
  return last.end() > mistake.first.offset ? last : mistake.first;
}

void Recovery::report(const Mistake& mistake, bool in_block) {
  const Token& found = mistake.failure.token;
  if (found.offset == last_offset_ || (found.kind == TokenKind::end && mistakes_ > 0)) return;

  // After a mistake a block may seem to end too soon, which leaves the rest of it outside.
  const bool astray = in_doubt_ || (!in_block && mistakes_ > 0);
  if (!astray || !mistake.is_unrecognised() || found.kind == TokenKind::open_comment) {
    diagnostics_.add(explain(mistake));
  } else if (auto slip = explain_slip(mistake)) {
    diagnostics_.add(*std::move(slip));
  }
}

void Recovery::report_unclosed(const Place& brace) {
  // The `}` may have been skipped with an earlier mistake.
  if (mistakes_++ == 0) diagnostics_.add(explain_unclosed(brace));
}

bool Recovery::exhausted() const { return diagnostics_.full() || mistakes_ >= most_mistakes; }

}  // namespace reparley::dsl
