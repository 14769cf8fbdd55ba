#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace reparley {

/// A file's name as the user gave it, and its text as `read_text_file` returns it.
struct SourceFile {
  std::string name;
  std::string text;
};

/// Where something was written. A value that was derived has no file.
struct Place {
  std::shared_ptr<const SourceFile> file;
  std::uint32_t offset = 0;  ///< In bytes.
  std::uint32_t size = 0;

  /// Where a value was written is no part of it, so models that hold places can default `==`.
  bool operator==(const Place& /*other*/) const { return true; }
};

/// A place as an editor shows it.
struct Position {
  std::size_t line = 0;     ///< From 1.
  std::size_t column = 0;   ///< From 1, in characters.
  std::string_view before;  ///< The line up to the place.
  std::string_view after;   ///< The rest of the line.
};

/// `place` must have a file.
Position position_of(const Place& place);

/// The place at a line and column, both from 1, as other parsers report them.
Place place_at(std::shared_ptr<const SourceFile> file, std::size_t line, std::size_t column);

}  // namespace reparley
