#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <limits>
#include <string>
#include <string_view>

namespace reparley {

/// Appends `value` in quotes, escaped. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& text, std::string_view value);

template <std::integral T>
void append_json_integer(std::string& text, T value) {
  std::array<char, std::numeric_limits<T>::digits10 + 2> digits;
  text.append(digits.data(),
              std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data());
}

/// Keys are short, and for those a loop is faster than a call.
inline bool has_escape(std::string_view quoted) {
  return std::ranges::find(quoted, '\\') != quoted.end();
}

/// The value of a valid JSON string, given with its quotes. Half a surrogate pair becomes U+FFFD.
std::string decode_json_string(std::string_view quoted);

}  // namespace reparley
