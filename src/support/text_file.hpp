#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include "support/result.hpp"

namespace reparley {

/// Text as editors save it, made clean: UTF-8 with no byte order mark, and lines that end in LF.
/// Reads UTF-8 and UTF-16. Fails with `bad-encoding`.
Result<std::string> decode_text(std::string_view bytes);

/// Whether text that starts with these bytes is in UTF-16 or UTF-32, judged from the first four.
bool has_wide_characters(std::string_view bytes);

/// A file's bytes as they are. Fails with `unreadable`, or with `limit` if there are more than
/// `max_bytes`; the message names the file.
Result<std::string> read_bytes(const std::string& path, std::size_t max_bytes);
Result<std::string> read_bytes(std::FILE* file, const std::string& name, std::size_t max_bytes);

/// Reads and decodes a file. Fails with `unreadable`, with `limit` if it is longer than
/// `max_bytes`, or with `bad-encoding`; the message names the file.
Result<std::string> read_text_file(const std::string& path, std::size_t max_bytes);

/// Turns no-break spaces and their kin into plain ones, except inside quotes. For formats whose
/// parser is not ours to teach: JSON lines and TOML.
std::string with_plain_spaces(std::string_view text);

/// "16 MiB", or "1000 bytes" for a size that is no whole number of a larger unit.
std::string describe_size(std::size_t bytes);

}  // namespace reparley
