#pragma once

#include <tao/pegtl/rewind_mode.hpp>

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
  Place place;
};

/// Likewise.
struct TooManyTerms {
  Place place;
};

/// What the grammar runs on: a PEGTL input whose units are tokens. It also grows the syntax tree,
/// measures nesting, and notes what was wanted at the farthest token, in case of a mistake.
class TokenInput {
 public:
  /// All that is put back when a rule fails. Most rules keep a copy on the stack, so it is small.
  struct Cursor {
    std::uint32_t position = 0;  ///< The end of the last token read.
    std::uint32_t nodes = 0;
    std::uint32_t terms = 0;
  };

  /// Where a node starts.
  struct Opening {
    std::uint32_t offset = 0;
    std::uint32_t nodes = 0;
    std::uint32_t outer_height = 0;
  };

  /// What PEGTL passes a sequence's result through.
  template <tao::pegtl::rewind_mode Mode>
  struct Marker {
    static constexpr auto next_rewind_mode = tao::pegtl::rewind_mode::active;

    bool operator()(bool matched) const {
      if (Mode == tao::pegtl::rewind_mode::required && !matched) in->rewind(start);
      return matched;
    }

    TokenInput* in;
    Cursor start;
  };

  TokenInput(const std::shared_ptr<const SourceFile>& file, Detail detail, const Quota& quota,
             Diagnostics& diagnostics);

  template <tao::pegtl::rewind_mode Mode>
  Marker<Mode> mark() {
    return {this, cursor()};
  }

  // Tokens.

  const Token& token() const { return here_.token; }
  std::string_view text() const { return token().text_in(text_); }

  /// The text up to the end of the last token read.
  std::string_view behind() const { return text_.substr(0, here_.position); }

  /// Whether no blank lies between the last token read and the current one.
  bool touching() const { return here_.position == token().offset; }

  void advance() {
    move_to(token().end());
    if (noting_) note_progress();
  }

  /// Notes that a rule has refused the current token. `alternatives` must be static.
  void want(const Alternatives& alternatives) {
    if (noting_) note(alternatives);
  }

  /// Runs `rule` and leaves no trace of it, not even in what a diagnostic says was expected.
  template <class Rule>
  bool peek(Rule rule) {
    const Cursor start = cursor();
    const bool was_noting = std::exchange(noting_, false);
    const bool matched = rule(*this);
    noting_ = was_noting;
    rewind(start);
    return matched;
  }

  // The tree. Each `open` is followed by any number of `wrap`s, and then one `close`.

  Opening open() { return {token().offset, nodes_, std::exchange(height_, 0)}; }

  /// Makes one node of all that was read since `opening`.
  template <NodeKind Kind>
  void wrap(const Opening& opening) {
    constexpr bool counts = is_term(Kind);
    if (nests(Kind)) check_depth(++height_, opening.offset);
    if (counts && ++terms_ > max_terms_) refuse_term();
    constexpr Detail least = is_layout(Kind) ? Detail::layout : Detail::model;
    if (detail_ >= least || Kind == NodeKind::import_path) keep(Kind, opening);
  }

  void close(const Opening& opening) { height_ = std::max(height_, opening.outer_height); }

  std::size_t terms() const { return terms_; }
  SyntaxTree take_tree() { return std::move(tree_); }

  // Nesting.

  void descend() { check_depth(++depth_, token().offset); }
  void ascend() { --depth_; }

  /// Refuses what starts at `offset` if `depth` is past the limit.
  void check_depth(std::size_t depth, std::uint32_t offset) const {
    if (depth > max_depth_) refuse(offset);
  }

  // Mistakes.

  void enter_block();
  void leave_block(const Token& brace, bool closed);
  void end_statement() { recovery_.regain_footing(); }

  /// Reports the statement that starts at the current token, and moves past it. The first time it
  /// stays there, so that the statement is read again with notes.
  void recover();

 private:
  struct Stop {
    std::uint32_t position = 0;
    Token token;  ///< The first from there.
  };

  Cursor cursor() const { return {here_.position, nodes_, terms_}; }

  void rewind(Cursor cursor) {
    nodes_ = cursor.nodes;
    terms_ = cursor.terms;
    if (cursor.position != here_.position) move_to(cursor.position);
  }

  void move_to(std::uint32_t position);
  void note(const Alternatives& alternatives);
  void note_progress();
  void resume_after(const Token& last);
  void keep(NodeKind kind, const Opening& opening);
  [[noreturn]] void refuse(std::uint32_t offset) const;
  [[noreturn]] void refuse_term() const;

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  Detail detail_;
  std::size_t max_depth_;
  std::size_t max_terms_;  ///< What the earlier files have left.

  Stop here_;
  Stop there_;  ///< The one before, since most rules that fail go back by one token.

  SyntaxTree tree_;
  std::uint32_t nodes_ = 0;
  std::uint32_t terms_ = 0;
  std::uint32_t height_ = 0;  ///< Of the tallest child so far of the innermost open node.
  std::size_t depth_ = 0;

  bool noting_ = false;  ///< Notes take time, so none are taken before the first mistake.
  Attempt nearer_;       ///< At the token just before the farthest.
  Attempt farthest_;
  std::size_t blocks_ = 0;
  Recovery recovery_;
};

}  // namespace reparley::dsl
