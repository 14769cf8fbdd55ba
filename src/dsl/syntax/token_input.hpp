#pragma once

#include <tao/pegtl/internal/marker.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "dsl/syntax/mistake.hpp"
#include "dsl/syntax/parser.hpp"
#include "dsl/syntax/recovery.hpp"
#include "dsl/syntax/token.hpp"
#include "dsl/syntax/tree.hpp"

namespace reparley::dsl {

/// Thrown through the grammar, since no rule can go on from it.
struct TooDeep {
  Token token;
};

/// What the grammar runs on: a PEGTL input whose units are tokens. It also grows the syntax tree,
/// measures nesting, and notes what was wanted at the farthest token, in case of a mistake.
class TokenInput {
 public:
  /// All that PEGTL has to put back when a rule fails.
  struct Cursor {
    Token previous;
    Token token;
    std::uint32_t nodes = 0;
    std::uint32_t height = 0;  ///< Of the tallest child so far of the innermost open node.
  };

  /// Where a node starts.
  struct Opening {
    std::uint32_t offset = 0;
    std::uint32_t nodes = 0;
    std::uint32_t outer_height = 0;
  };

  TokenInput(const std::shared_ptr<const SourceFile>& file, Detail detail, std::size_t max_depth,
             Diagnostics& diagnostics)
      : file_(file),
        text_(file->text),
        detail_(detail),
        max_depth_(max_depth),
        tree_(file),
        recovery_(diagnostics) {
    resume_after({});
  }

  template <tao::pegtl::rewind_mode Mode>
  auto mark() {
    return tao::pegtl::internal::marker<Cursor, Mode>(cursor_);
  }

  // Tokens.

  const Token& previous() const { return cursor_.previous; }
  const Token& token() const { return cursor_.token; }
  std::string_view text() const { return {text_.data() + token().offset, token().size}; }

  void advance() {
    const std::uint32_t end = token().end();
    cursor_.previous = token();
    cursor_.token = end == nearer_.token.end() ? farthest_.token : token_at(text_, end);
    if (peeking_ || token().offset <= farthest_.token.offset) return;
    std::swap(nearer_, farthest_);
    farthest_.token = token();
    farthest_.wanted.clear();
  }

  /// Notes that a rule has refused the current token.
  void want(Alternatives alternatives) {
    if (peeking_) return;
    if (token().offset == farthest_.token.offset) {
      farthest_.wanted.push_back(alternatives);
    } else if (token().offset == nearer_.token.offset) {
      nearer_.wanted.push_back(alternatives);
    }
  }

  /// Runs `rule` and leaves no trace of it, not even in what a diagnostic says was expected.
  template <class Rule>
  bool peek(Rule rule) {
    const Cursor start = cursor_;
    const bool was_peeking = std::exchange(peeking_, true);
    const bool matched = rule(*this);
    peeking_ = was_peeking;
    cursor_ = start;
    return matched;
  }

  // The tree. Each `open` is followed by any number of `wrap`s, and then one `close`.

  Opening open() { return {token().offset, cursor_.nodes, std::exchange(cursor_.height, 0)}; }

  /// Makes one node of all that was read since `opening`.
  void wrap(NodeKind kind, const Opening& opening) {
    if (nests(kind)) check_depth(++cursor_.height);
    if (detail_ == Detail::imports && kind != NodeKind::import_path) return;
    const std::uint32_t size = std::max(previous().end(), opening.offset) - opening.offset;
    tree_.put(cursor_.nodes++, {kind, opening.offset, size, opening.nodes});
  }

  void close(const Opening& opening) {
    cursor_.height = std::max(cursor_.height, opening.outer_height);
  }

  SyntaxTree take_tree() { return std::move(tree_); }

  // Nesting.

  void descend() { check_depth(++depth_); }
  void ascend() { --depth_; }

  void check_depth(std::size_t depth) const {
    if (depth > max_depth_) throw TooDeep{previous()};
  }

  // Mistakes.

  void enter_block() { ++blocks_; }

  void leave_block(const Token& brace, bool closed) {
    --blocks_;
    if (!closed) recovery_.report_unclosed({file_, brace.offset, brace.size});
  }

  void end_statement() { recovery_.regain_footing(); }

  /// Reports the statement that starts at the current token, and moves past it.
  void recover() {
    resume_after(recovery_.after({file_, previous(), token(), nearer_, farthest_}, blocks_ > 0));
    if (recovery_.exhausted()) resume_after({.offset = static_cast<std::uint32_t>(text_.size())});
  }

 private:
  void resume_after(const Token& last) {
    cursor_.previous = last;
    cursor_.token = token_at(text_, last.end());
    nearer_ = {.token = last};
    farthest_ = {.token = token()};
  }

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  Detail detail_;
  std::size_t max_depth_;

  Cursor cursor_;
  SyntaxTree tree_;
  std::size_t depth_ = 0;
  std::size_t blocks_ = 0;

  bool peeking_ = false;
  Attempt nearer_;  ///< At the token just before the farthest.
  Attempt farthest_;
  Recovery recovery_;
};

}  // namespace reparley::dsl
