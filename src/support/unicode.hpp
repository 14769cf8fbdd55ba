#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace reparley {

inline constexpr char32_t replacement_character = 0xFFFD;

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes.
};

/// The character that `text` starts with, or nothing if it is empty or starts with invalid UTF-8.
std::optional<Character> first_character(std::string_view text);

/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code);

/// The character that a UTF-16 surrogate pair stands for, if `high` and `low` are one.
std::optional<char32_t> join_surrogates(char32_t high, char32_t low);
bool is_surrogate(char32_t code);

/// Blanks of any script, no-break and zero-width ones too. Line ends are not among them.
bool is_blank(char32_t code);

bool starts_identifier(char32_t code);
bool continues_identifier(char32_t code);
bool is_identifier(std::string_view text);

/// Normalization form C, in which an accented letter has one spelling however it was typed.
std::string composed(std::string_view text);

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

std::size_t count_characters(std::string_view text);

/// The columns that `text` takes in a terminal.
std::size_t display_width(std::string_view text);

/// `text` made safe for a terminal: control characters and invalid bytes become visible escapes.
std::string printable(std::string_view text);

/// Like `printable`, but cut to about `width` columns, with "…" for the rest.
std::string abbreviated(std::string_view text, std::size_t width = 60);

}  // namespace reparley
