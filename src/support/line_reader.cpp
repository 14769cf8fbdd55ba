#include "support/line_reader.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "support/text_file.hpp"

namespace reparley {
namespace {

/// UTF-16 is decoded whole, so all of it must fit in this many lines of the longest kind.
constexpr std::size_t most_wide_lines = 16;

}  // namespace

LineReader::LineReader(int descriptor, std::size_t max_line_bytes)
    : descriptor_(descriptor), max_line_bytes_(max_line_bytes) {
  while (buffer_.size() < 4 && buffer_.find('\n') == std::string::npos && read_more()) continue;
  if (has_wide_characters(buffer_)) take_wide_text();
}

std::optional<Result<std::string>> LineReader::next() {
  if (lines_.empty()) take_line();
  if (lines_.empty()) return std::nullopt;
  ++line_number_;
  Result<std::string> line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

bool LineReader::read_more() {
  buffer_.erase(0, std::exchange(start_, 0));
  std::array<char, 65536> chunk{};
  while (!ended_) {
    const ssize_t size = read(descriptor_, chunk.data(), chunk.size());
    if (size > 0) {
      buffer_.append(chunk.data(), size);
      return true;
    }
    ended_ = size == 0 || errno != EINTR;
    if (size < 0 && ended_) lines_.emplace_back(Error{"unreadable", std::strerror(errno)});
  }
  return false;
}

void LineReader::take_wide_text() {
  const std::size_t most = most_wide_lines * max_line_bytes_;
  while (buffer_.size() <= most && read_more()) continue;
  const Error too_long{
      "limit", fmt::format("UTF-16 input is read up to {}; save it as UTF-8", describe_size(most))};
  add_lines(ended_ ? decode_text(buffer_) : too_long);
  buffer_.clear();
  ended_ = true;
}

void LineReader::take_line() {
  bool too_long = false;
  std::size_t end = buffer_.find('\n', start_);
  while (end == std::string::npos) {
    if (buffer_.size() - start_ > max_line_bytes_) {
      too_long = true;
      start_ = buffer_.size();
    }
    const std::size_t searched = buffer_.size() - start_;
    end = read_more() ? buffer_.find('\n', searched) : buffer_.size();
  }
  const std::string_view bytes = std::string_view(buffer_).substr(start_, end + 1 - start_);
  start_ += bytes.size();
  if (too_long || bytes.size() > max_line_bytes_) {
    add_lines(
        Error{"limit", fmt::format("the line is longer than {}", describe_size(max_line_bytes_))});
  } else {
    add_lines(decode_text(bytes));
  }
}

void LineReader::add_lines(const Result<std::string>& text) {
  if (!text) {
    lines_.push_back(text);
    return;
  }
  for (std::string_view rest = *text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    lines_.emplace_back(std::string(line));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
}

}  // namespace reparley
