#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace reparley::dsl {

enum class TokenKind : std::uint8_t {
  word,  ///< A keyword or a name: only the grammar can tell which.
  string,
  number,    ///< Without a sign.
  quantity,  ///< Starts with a digit, but is no number: `30d`, `007`.
  symbol,
  end,  ///< Of the file.

  // No rule accepts these.
  bad_string,
  open_string,
  open_comment,
  stray,
};

/// A symbol's plain spelling, of one or two characters, as a number that is quick to compare.
using SymbolCode = std::uint16_t;

constexpr SymbolCode code_of(std::string_view symbol) {
  return static_cast<SymbolCode>(symbol[0] + (symbol.size() > 1 ? symbol[1] * 256 : 0));
}

struct Token {
  TokenKind kind = TokenKind::end;
  SymbolCode symbol = 0;  ///< Zero for every other kind.
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  std::uint32_t end() const { return offset + size; }
  std::string_view text_in(std::string_view text) const { return text.substr(offset, size); }

  bool is(std::string_view spelling) const { return symbol == code_of(spelling); }
  bool can_be_name() const { return kind == TokenKind::word || kind == TokenKind::string; }
};

/// The first token at or after `offset`, past blanks and comments.
Token token_at(std::string_view text, std::uint32_t offset);

/// Whether a line ends between two neighbouring tokens.
bool on_separate_lines(std::string_view text, const Token& first, const Token& second);

/// `->` for `→`, `&` for `∧` and `&&`, and so on. Any other symbol stands for itself.
std::string_view plain_spelling(std::string_view symbol);

/// How many bytes of a `bad_string` come before its first fault.
std::size_t sound_prefix_of(std::string_view string);

/// Keywords are ASCII, and match in any letter case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
  constexpr auto alike = [](char a, char b) { return (a | ' ') == (b | ' '); };
  return word.size() == keyword.size() &&
         std::equal(keyword.begin(), keyword.end(), word.begin(), alike);
}

}  // namespace reparley::dsl
