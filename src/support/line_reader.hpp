#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "support/result.hpp"

namespace reparley {

/// Lines from a file or a pipe, each as soon as it is there, and as clean as `decode_text` makes
/// them.
class LineReader {
 public:
  /// It reads `descriptor`, and does not close it.
  LineReader(int descriptor, std::size_t max_line_bytes);

  /// Empty at the end. A line that is too long or badly encoded is an error, and the next follows.
  std::optional<Result<std::string>> next();

  /// Of the line that `next` gave last, from 1.
  std::size_t line_number() const { return line_number_; }

 private:
  bool read_more();
  void take_wide_text();
  void take_line();
  void add_lines(const Result<std::string>& text);

  int descriptor_;
  std::size_t max_line_bytes_;
  std::string buffer_;
  std::size_t start_ = 0;  ///< Of what is unread in `buffer_`.
  bool ended_ = false;
  std::deque<Result<std::string>> lines_;
  std::size_t line_number_ = 0;
};

}  // namespace reparley
