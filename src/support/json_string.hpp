#pragma once

#include <string>
#include <string_view>

namespace reparley {

/// Appends `value` in quotes, escaped. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& text, std::string_view value);

/// The value of a valid JSON string, given with its quotes. Half a surrogate pair becomes U+FFFD.
std::string decode_json_string(std::string_view quoted);

}  // namespace reparley
