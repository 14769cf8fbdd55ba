#include "support/unicode.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <memory>

namespace reparley {
namespace {

utf8proc_int32_t as_code_point(char32_t code) { return static_cast<utf8proc_int32_t>(code); }

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(as_code_point(code)); }

bool is_ascii_letter(char32_t code) { return (code | ' ') >= 'a' && (code | ' ') <= 'z'; }

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// Takes one character off `text`. An invalid byte counts as one replacement character.
char32_t take_character(std::string_view& text) {
  const auto character = first_character(text).value_or(Character{replacement_character, 1});
  text.remove_prefix(character.size);
  return character.code;
}

std::string converted(std::string_view text, utf8proc_int32_t (*convert)(utf8proc_int32_t)) {
  std::string result;
  while (!text.empty()) append_utf8(result, convert(as_code_point(take_character(text))));
  return result;
}

/// Whether a terminal would act on the character, or reorder the line for it, and not show it.
bool steers_terminal(char32_t code) {
  const bool separates_or_reorders =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return category_of(code) == UTF8PROC_CATEGORY_CC || separates_or_reorders;
}

std::string take_printable(std::string_view& text) {
  const auto character = first_character(text);
  const std::string_view bytes = text.substr(0, character ? character->size : 1);
  text.remove_prefix(bytes.size());
  if (!character) return fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
  if (steers_terminal(character->code)) {
    return fmt::format("\\u{:04x}", as_code_point(character->code));
  }
  return std::string(bytes);
}

}  // namespace

std::optional<Character> first_character(std::string_view text) {
  if (!text.empty() && is_ascii(text.substr(0, 1))) return Character{char32_t(text.front()), 1};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  if (size <= 0) return std::nullopt;
  return Character{static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (static_cast<unsigned char>(text[offset]) < 0x80) {
      ++offset;
    } else if (const auto character = first_character(text.substr(offset))) {
      offset += character->size;
    } else {
      return offset;
    }
  }
  return std::nullopt;
}

void append_utf8(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(as_code_point(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

std::optional<char32_t> join_surrogates(char32_t high, char32_t low) {
  if (high < 0xD800 || high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return std::nullopt;
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

bool is_blank(char32_t code) {
  const bool zero_width = code == 0x200B || code == 0x2060 || code == 0xFEFF;
  return code == '\t' || zero_width || category_of(code) == UTF8PROC_CATEGORY_ZS;
}

bool starts_identifier(char32_t code) {
  if (code < 0x80) return is_ascii_letter(code) || code == '_';
  const auto category = category_of(code);
  const bool letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
  return letter || category == UTF8PROC_CATEGORY_NL;
}

bool continues_identifier(char32_t code) {
  if (code < 0x80) return starts_identifier(code) || (code >= '0' && code <= '9');
  const auto category = category_of(code);
  const bool mark = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
  const bool joiner = code == 0x200C || code == 0x200D;  // Persian and Indic words need them.
  return starts_identifier(code) || mark || joiner || category == UTF8PROC_CATEGORY_ND;
}

bool is_identifier(std::string_view text) {
  if (text.empty() || !starts_identifier(take_character(text))) return false;
  while (!text.empty()) {
    if (!continues_identifier(take_character(text))) return false;
  }
  return true;
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &bytes, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::string lower_case(std::string_view text) { return converted(text, utf8proc_tolower); }

std::string upper_case(std::string_view text) { return converted(text, utf8proc_toupper); }

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += utf8proc_charwidth(as_code_point(take_character(text)));
  return width;
}

std::string printable(std::string_view text) {
  return abbreviated(text, std::numeric_limits<std::size_t>::max());
}

std::string abbreviated(std::string_view text, std::size_t width) {
  std::string result;
  for (std::size_t used = 0; !text.empty() && used < width;) {
    const std::string piece = take_printable(text);
    used += std::max<std::size_t>(display_width(piece), 1);
    result += piece;
  }
  return text.empty() ? result : result + "…";
}

}  // namespace reparley
