#include "support/json_string.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "support/byte_search.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::string_view escape_letters = "\"\\bfnrt";
constexpr std::string_view escaped_characters = "\"\\\b\f\n\r\t";
constexpr std::size_t unit_size = std::string_view("\\u0000").size();

/// Moves the first character of `value` to `text`.
void encode_character(std::string& text, std::string_view& value) {
  const auto [code, size] = first_character(value).value_or(Character{replacement_character, 1});
  if (const auto index = escaped_characters.find(value.front()); index != std::string_view::npos) {
    text.append(1, '\\') += escape_letters[index];
  } else if (code < 0x20) {
    text += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
  } else {
    append_utf8(text, code);
  }
  value.remove_prefix(size);
}

/// The code unit of the `\u` escape that `text` starts with, or 0.
char32_t unit_at(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.starts_with("\\u")) std::from_chars(text.data() + 2, text.data() + unit_size, unit, 16);
  return unit;
}

char32_t take_escape(std::string_view& text) {
  if (const char letter = text[1]; letter != 'u') {
    text.remove_prefix(2);
    return letter == '/' ? '/' : escaped_characters[escape_letters.find(letter)];
  }
  const char32_t unit = unit_at(text);
  text.remove_prefix(unit_size);
  if (!is_surrogate(unit)) return unit;
  const auto joined = join_surrogates(unit, unit_at(text));
  if (joined) text.remove_prefix(unit_size);
  return joined.value_or(replacement_character);
}

}  // namespace

void append_json_string(std::string& text, std::string_view value) {
  if (skip_plain_characters(value.begin(), value.end()) == value.end()) {
    text.append(value.size() + 2, '"');
    value.copy(&text.back() - value.size(), value.size());
    return;
  }
  text += '"';
  while (!value.empty()) {
    const std::string_view plain(value.begin(), skip_plain_characters(value.begin(), value.end()));
    text += plain;
    value.remove_prefix(plain.size());
    if (!value.empty()) encode_character(text, value);
  }
  text += '"';
}

std::string decode_json_string(std::string_view quoted) {
  std::string_view rest = quoted.substr(1, quoted.size() - 2);
  std::string value;
  for (auto escape = rest.find('\\'); escape != std::string_view::npos; escape = rest.find('\\')) {
    value += rest.substr(0, escape);
    rest.remove_prefix(escape);
    append_utf8(value, take_escape(rest));
  }
  return value.append(rest);
}

}  // namespace reparley
