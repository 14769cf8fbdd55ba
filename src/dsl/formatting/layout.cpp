#include "dsl/formatting/layout.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/unicode.hpp"

namespace reparley::dsl {
namespace {

constexpr std::size_t level = 2;

/// A line that is wider does not push its neighbours' remarks out.
constexpr std::size_t line_width = 100;

struct Line {
  bool after_blank = false;
  std::size_t indent = 0;
  std::string code;
  std::string_view remark;  ///< A `//` comment after the code.

  std::size_t width() const { return indent + display_width(code); }
};

/// Takes the blanks that `gap` starts with, and counts the line ends among them.
std::ptrdiff_t take_blanks(std::string_view& gap) {
  const std::string_view blanks = gap.substr(0, gap.find('/'));
  gap.remove_prefix(blanks.size());
  return std::ranges::count(blanks, '\n');
}

/// Takes the comment that `gap` starts with.
std::string_view take_comment(std::string_view& gap) {
  const std::size_t size = gap.starts_with("//") ? gap.find('\n') : gap.find("*/", 2) + 2;
  const std::string_view comment = gap.substr(0, size);
  gap.remove_prefix(comment.size());
  return comment.substr(0, comment.find_last_not_of(" \t") + 1);
}

/// Puts one piece after another, and keeps track of the brackets that are open.
class Typesetter {
 public:
  explicit Typesetter(std::string_view text) : text_(text) {}

  void add(const Piece& piece) {
    std::string_view gap = text_.substr(position_, piece.token.offset - position_);
    position_ = piece.token.end();
    std::ptrdiff_t line_ends = take_blanks(gap);
    const bool commented = !gap.empty();
    for (; !gap.empty(); line_ends = take_blanks(gap))
      add_comment(take_comment(gap), line_ends, piece);
    if (piece.token.kind == TokenKind::end) return;
    add_token(piece, commented ? gap_after_comment(piece) : piece.gap, line_ends);
    follow_nesting(piece);
  }

  std::vector<Line> take_lines() { return std::move(lines_); }

 private:
  /// The indents that go with the file, a block or a bracket.
  struct Frame {
    std::size_t outer = 0;      ///< Of its closing bracket.
    std::size_t inner = 0;      ///< Of its statements.
    std::size_t statement = 0;  ///< Of the line that further lines continue.
    bool is_declaration = false;
  };

  static Gap gap_after_comment(const Piece& piece) {
    if (piece.gap == Gap::line) return Gap::line;
    const bool hugs = piece.separates() || (piece.closes() && piece.gap != Gap::space);
    return hugs ? Gap::none_or_line : Gap::space_or_line;
  }

  std::size_t indent_of(const Piece& piece) const {
    const Frame& frame = frames_.back();
    if (piece.closes() || piece.token.kind == TokenKind::end) return frame.outer;
    if (piece.starts == Piece::Starts::statement) return frame.inner;
    return (piece.starts == Piece::Starts::entry ? frame.inner : frame.statement) + level;
  }

  /// A comment on its own line belongs to what follows it, or last in a block, to what it follows.
  void add_comment(std::string_view comment, std::ptrdiff_t line_ends, const Piece& next) {
    if (line_ends > 0 || lines_.empty()) {
      const Frame& frame = frames_.back();
      start_line(next.closes() ? std::max(frame.inner, frame.statement) : indent_of(next),
                 line_ends > 1);
      lines_.back().code = comment;
    } else if (comment.starts_with("//")) {
      lines_.back().remark = comment;
    } else {
      std::string& code = lines_.back().code;
      code.append(code.ends_with('(') || code.ends_with('[') ? "" : " ") += comment;
    }
  }

  void add_token(const Piece& piece, Gap gap, std::ptrdiff_t line_ends) {
    const bool may_break = gap == Gap::none_or_line || gap == Gap::space_or_line;
    if (gap == Gap::line || (may_break && line_ends > 0) || lines_.empty()) {
      start_line(indent_of(piece), line_ends > 1 && !piece.closes());
    } else if (gap == Gap::space || gap == Gap::space_or_line) {
      lines_.back().code += ' ';
    }
    lines_.back().code += piece.spelling_in(text_);
  }

  void start_line(std::size_t indent, bool after_blank) {
    lines_.push_back({after_declaration_ || (after_blank && !at_opening_), indent});
    at_opening_ = false;
    after_declaration_ = false;
  }

  void follow_nesting(const Piece& piece) {
    const std::size_t indent = lines_.back().indent;
    if (piece.starts != Piece::Starts::nothing) frames_.back().statement = indent;
    at_opening_ = piece.opens();
    if (piece.opens()) {
      const std::size_t outer = piece.opens_declaration ? frames_.back().statement : indent;
      frames_.push_back({outer, outer + level, outer, piece.opens_declaration});
    } else if (piece.closes()) {
      after_declaration_ = frames_.back().is_declaration && frames_.size() == 2;
      frames_.pop_back();
    }
  }

  std::string_view text_;
  std::size_t position_ = 0;
  std::vector<Line> lines_;
  std::vector<Frame> frames_{Frame{}};
  bool at_opening_ = true;          ///< Nothing is yet in the file or the innermost bracket.
  bool after_declaration_ = false;  ///< One of the file's own blocks ends on the current line.
};

/// The first line, and if it has a remark, those right after it that have one too.
std::span<const Line> leading_run(std::span<const Line> lines) {
  const auto ends_run = [](const Line& line) { return line.remark.empty() || line.after_blank; };
  if (lines.front().remark.empty()) return lines.first(1);
  return {lines.begin(), std::find_if(lines.begin() + 1, lines.end(), ends_run)};
}

std::size_t widest_of(std::span<const Line> run) {
  std::size_t widest = 0;
  for (const Line& line : run) {
    if (const std::size_t width = line.width(); width <= line_width)
      widest = std::max(widest, width);
  }
  return widest;
}

void write(const Line& line, std::size_t widest, std::string& text) {
  text.append(line.after_blank ? "\n" : "").append(line.indent, ' ') += line.code;
  if (!line.remark.empty()) {
    text.append(widest - std::min(widest, line.width()) + 2, ' ') += line.remark;
  }
  text += '\n';
}

}  // namespace

std::optional<std::string> lay_out(std::string_view text, std::span<const Piece> pieces,
                                   std::size_t max_bytes) {
  Typesetter typesetter(text);
  for (const Piece& piece : pieces) typesetter.add(piece);
  const std::vector<Line> lines = typesetter.take_lines();
  std::string result;
  for (std::span rest(lines); !rest.empty();) {
    const std::span<const Line> run = leading_run(rest);
    const std::size_t widest = widest_of(run);
    for (const Line& line : run) {
      write(line, widest, result);
      if (result.size() > max_bytes) return std::nullopt;
    }
    rest = rest.subspan(run.size());
  }
  return result;
}

}  // namespace reparley::dsl
