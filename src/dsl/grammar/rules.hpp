#pragma once

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/nothing.hpp>
#include <tao/pegtl/rules.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "dsl/syntax/token_input.hpp"

/// What the grammar is made of, besides PEGTL's `seq`, `sor`, `opt`, `star` and `list`.
///
/// A rule here does its work in `read`, and names as its base the PEGTL rule that consumes input
/// in the same way, which is what PEGTL's analyser looks at.
///
/// No rule needs `must` or a message. A statement that fails is reported at the farthest token that
/// any rule reached, with all that was wanted there. In return, two alternatives must never start
/// with the same recursive rule, or a mistake would take exponential time.
namespace reparley::dsl::grammar {

namespace pegtl = tao::pegtl;
using pegtl::list, pegtl::list_tail, pegtl::opt, pegtl::plus, pegtl::seq, pegtl::sor, pegtl::star;

/// In place of PEGTL's usual control, whose hooks cost compile time and stack, and are not needed.
template <class Rule>
struct Control {
  template <pegtl::apply_mode Apply, pegtl::rewind_mode Rewind, template <class...> class Action,
            template <class...> class Self>
  [[gnu::always_inline]] static bool match(TokenInput& in) {
    if constexpr (requires { Rule::read(in); }) {
      return Rule::read(in);
    } else {
      return Rule::template match<Apply, Rewind, Action, Self>(in);
    }
  }
};

/// Consumes nothing if it fails.
template <class... Rules>
[[gnu::always_inline]] inline bool matches(TokenInput& in) {
  return seq<Rules...>::template match<pegtl::apply_mode::nothing, pegtl::rewind_mode::required,
                                       pegtl::nothing, Control>(in);
}

// Single tokens.

/// A string literal as a template argument.
template <std::size_t Size>
struct Spelling {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): that is the type of a literal.
  constexpr Spelling(const char (&literal)[Size]) { std::copy_n(literal, Size, letters.begin()); }

  constexpr std::string_view view() const { return {letters.data(), Size - 1}; }

  std::array<char, Size> letters{};
};

template <Spelling... Wanted>
[[gnu::always_inline]] inline bool take_if(bool fits, TokenInput& in) {
  static constexpr std::array spellings{Wanted.view()...};
  static constexpr Alternatives alternatives = spellings;
  if (fits) {
    in.advance();
  } else {
    in.want(alternatives);
  }
  return fits;
}

/// Any one of these symbols.
template <Spelling... Symbols>
struct Sign : pegtl::any {
  static bool read(TokenInput& in) {
    return take_if<Symbols...>((in.token().is(Symbols.view()) || ...), in);
  }
};

/// Any one of these keywords.
template <Spelling... Keywords>
struct Word : pegtl::any {
  static bool read(TokenInput& in) {
    const bool word = in.token().kind == TokenKind::word;
    return take_if<Keywords...>(word && (is_keyword(in.text(), Keywords.view()) || ...), in);
  }
};

/// Any token of these kinds. A diagnostic calls it by `Phrase`.
template <Spelling Phrase, TokenKind... Kinds>
struct Any : pegtl::any {
  static bool read(TokenInput& in) {
    return take_if<Phrase>(((in.token().kind == Kinds) || ...), in);
  }
};

/// Like `Any`, with no blank before it.
template <Spelling Phrase, TokenKind... Kinds>
struct Attached : pegtl::any {
  static bool read(TokenInput& in) {
    return take_if<Phrase>(in.touching() && ((in.token().kind == Kinds) || ...), in);
  }
};

// Conditions, which consume nothing. Only `Before` tells a diagnostic what it wanted, so another
// must never be all that is tried at a token.

/// The rules would match here.
template <class... Rules>
struct Ahead : pegtl::at<Rules...> {
  static bool read(TokenInput& in) {
    return in.peek([](TokenInput& same) { return matches<Rules...>(same); });
  }
};

template <class... Rules>
struct NotAhead : pegtl::not_at<Rules...> {
  static bool read(TokenInput& in) { return !Ahead<Rules...>::read(in); }
};

/// Like `Ahead`, but what the rule wants is among what a diagnostic says was expected.
template <class Rule>
struct Before : pegtl::at<Rule> {
  static bool read(TokenInput& in) { return Ahead<Rule>::read(in) || matches<Rule>(in); }
};

template <Spelling Symbol>
struct After : pegtl::success {
  static bool read(TokenInput& in) { return in.behind().ends_with(Symbol.view()); }
};

struct Touching : pegtl::success {
  static bool read(TokenInput& in) { return in.touching(); }
};

/// Such as `30d`, but not `007`, which is a number gone wrong.
struct EndsInLetter : pegtl::success {
  static bool read(TokenInput& in) { return !in.text().empty() && in.text().back() >= 'A'; }
};

struct EndOfFile : pegtl::success {
  static bool read(TokenInput& in) { return in.token().kind == TokenKind::end; }
};

// The syntax tree.

/// A node, whose children are the nodes that its rules make.
template <NodeKind Kind, class... Rules>
struct Make : seq<Rules...> {
  static bool read(TokenInput& in) {
    const auto opening = in.open();
    const bool matched = matches<Rules...>(in);
    if (matched) in.wrap<Kind>(opening);
    in.close(opening);
    return matched;
  }
};

/// `First` alone, or one node of it and the `Rest`.
template <NodeKind Kind, class First, class... Rest>
struct Join : seq<First, opt<Rest...>> {
  static bool read(TokenInput& in) {
    const auto opening = in.open();
    const bool matched = matches<First>(in);
    if (matched && matches<Rest...>(in)) in.wrap<Kind>(opening);
    in.close(opening);
    return matched;
  }
};

/// `a + b + c` as `(a + b) + c`.
template <NodeKind Kind, class Operator, class Operand>
struct FoldLeft : list<Operand, Operator> {
  static bool read(TokenInput& in) {
    const auto opening = in.open();
    const bool matched = matches<Operand>(in);
    while (matched && matches<Operator, Operand>(in)) in.wrap<Kind>(opening);
    in.close(opening);
    return matched;
  }
};

// The limit on nesting.

/// Every way in which a rule leads back to itself must pass through this, which guards the stack.
template <class Rule>
struct Nested : seq<Rule> {
  static bool read(TokenInput& in) {
    in.descend();
    const bool matched = matches<Rule>(in);
    in.ascend();
    return matched;
  }
};

/// Like `star`, where each match leads one level deeper into something.
template <class Rule>
struct Deepening : star<Rule> {
  static bool read(TokenInput& in) {
    const std::uint32_t offset = in.token().offset;
    for (std::size_t depth = 1; matches<Rule>(in); ++depth) in.check_depth(depth, offset);
    return true;
  }
};

// Recovery from mistakes.

/// Statements up to `Stop`, which must hold at the end of the file. One that fails is reported and
/// skipped. A `;` too many is no mistake.
template <class Statement, class Stop>
struct Statements : star<NotAhead<Stop>, Statement> {
  static bool read(TokenInput& in) {
    while (true) {
      while (in.token().is(";")) in.advance();
      if (matches<Stop>(in)) return true;
      if (matches<Statement>(in)) {
        in.end_statement();
      } else {
        in.recover();
      }
    }
  }
};

/// `{`, then `Content`, which never fails, then `}`, whose absence is reported at the `{`.
template <class Content>
struct Braced : seq<Sign<"{">, Content, opt<Sign<"}">>> {
  static bool read(TokenInput& in) {
    const Token brace = in.token();
    if (!matches<Sign<"{">>(in)) return false;
    in.enter_block();
    in.leave_block(brace, matches<Content>(in) && matches<Sign<"}">>(in));
    return true;
  }
};

}  // namespace reparley::dsl::grammar
