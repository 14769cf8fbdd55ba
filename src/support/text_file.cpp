#include "support/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/unicode.hpp"

namespace reparley {
namespace {

using namespace std::string_view_literals;

enum class Encoding { utf8, utf16_little, utf16_big, utf32 };

/// Without a byte order mark, the zero bytes of an ASCII first character tell.
Encoding encoding_of(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 4);
  if (head.size() == 4 && (head.starts_with("\0\0"sv) || head.ends_with("\0\0"sv))) {
    return Encoding::utf32;
  }
  if (head.size() < 2) return Encoding::utf8;
  if (head.starts_with("\xFF\xFE") || head[1] == '\0') return Encoding::utf16_little;
  if (head.starts_with("\xFE\xFF") || head[0] == '\0') return Encoding::utf16_big;
  return Encoding::utf8;
}

Error bad_encoding(std::string_view problem) {
  return {"bad-encoding", fmt::format("{}; save it as UTF-8", problem)};
}

Result<std::string> from_utf16(std::string_view bytes, Encoding encoding) {
  if (bytes.size() % 2 != 0) return bad_encoding("the text is UTF-16, cut off inside a character");
  const std::size_t high = encoding == Encoding::utf16_big ? 0 : 1;
  const auto unit_at = [&](std::size_t offset) -> char32_t {
    if (offset >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[offset + high]) * 256U +
           static_cast<unsigned char>(bytes[offset + 1 - high]);
  };
  std::string text;
  for (std::size_t offset = 0; offset < bytes.size(); offset += 2) {
    char32_t code = unit_at(offset);
    if (is_surrogate(code)) {
      offset += 2;
      const auto joined = join_surrogates(code, unit_at(offset));
      if (!joined) return bad_encoding("the text is UTF-16, with half of a character in it");
      code = *joined;
    }
    append_utf8(text, code);
  }
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (auto end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
    result.append(text.substr(0, end)).push_back('\n');
    text.remove_prefix(text.substr(end).starts_with("\r\n") ? end + 2 : end + 1);
  }
  return result.append(text);
}

Result<std::string> from_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text = with_plain_line_ends(bytes);
  if (const auto offset = find_invalid_utf8(text)) {
    const auto line = std::ranges::count(std::string_view(text).substr(0, *offset), '\n') + 1;
    const bool one_line = text.find('\n') >= text.size() - 1;
    return bad_encoding(fmt::format("byte 0x{:02X}{} is not UTF-8 (Latin-1, perhaps)",
                                    static_cast<unsigned char>(text[*offset]),
                                    one_line ? "" : fmt::format(" on line {}", line)));
  }
  return text;
}

Error unreadable(const std::string& name) {
  return {"unreadable", fmt::format("cannot read {}: {}", name, std::strerror(errno))};
}

/// The size of the quoted string that `text` starts with. One left open ends with its line.
std::size_t quoted_size(std::string_view text) {
  const char quote = text.front();
  std::size_t size = 1;
  while (size < text.size() && text[size] != quote && text[size] != '\n') {
    size += quote == '"' && text[size] == '\\' ? 2 : 1;
  }
  return std::min(size + 1, text.size());
}

}  // namespace

Result<std::string> decode_text(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  if (encoding == Encoding::utf8) return from_utf8(bytes);
  if (encoding == Encoding::utf32) return bad_encoding("the text is UTF-32, or no text at all");
  const auto text = from_utf16(bytes, encoding);
  return text ? from_utf8(*text) : text;
}

bool has_wide_characters(std::string_view bytes) { return encoding_of(bytes) != Encoding::utf8; }

Result<std::string> read_bytes(const std::string& path, std::size_t max_bytes) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  return file ? read_bytes(file.get(), path, max_bytes) : unreadable(path);
}

// Reads no further than needed to refuse, since the file may be an endless device or pipe.
Result<std::string> read_bytes(std::FILE* file, const std::string& name, std::size_t max_bytes) {
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file)) {
    if (bytes.append(chunk.data(), size).size() > max_bytes) {
      return Error{"limit", fmt::format("{} is larger than {}", name, describe_size(max_bytes))};
    }
  }
  if (std::ferror(file) != 0) return unreadable(name);
  return bytes;
}

Result<std::string> read_text_file(const std::string& path, std::size_t max_bytes) {
  auto bytes = read_bytes(path, max_bytes);
  if (!bytes) return bytes;
  auto text = decode_text(*bytes);
  if (!text) return Error{text.error().code, fmt::format("{}: {}", path, text.error().message)};
  return text;
}

std::string with_plain_spaces(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto character = first_character(text).value_or(Character{replacement_character, 1});
    const bool quote = character.code == '"' || character.code == '\'';
    const std::size_t size = quote ? quoted_size(text) : character.size;
    result += size > 1 && is_blank(character.code) ? " " : text.substr(0, size);
    text.remove_prefix(size);
  }
  return result;
}

std::string describe_size(std::size_t bytes) {
  constexpr std::size_t kibibyte = 1024;
  constexpr std::size_t mebibyte = 1024 * kibibyte;
  if (bytes > 0 && bytes % mebibyte == 0) return fmt::format("{} MiB", bytes / mebibyte);
  if (bytes > 0 && bytes % kibibyte == 0) return fmt::format("{} KiB", bytes / kibibyte);
  return fmt::format("{} bytes", bytes);
}

}  // namespace reparley
