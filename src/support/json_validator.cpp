#include "support/json_validator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <forward_list>
#include <string>
#include <vector>

#include "support/byte_search.hpp"
#include "support/json_string.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

using Keys = std::vector<std::string_view>;

/// Sorting pays only for many keys: a few mostly differ in their lengths.
Keys::iterator find_repeat(Keys::iterator first, Keys::iterator end) {
  constexpr std::ptrdiff_t few = 16;
  if (end - first > few) {
    std::sort(first, end);
    return std::adjacent_find(first, end);
  }
  for (auto key = first; key != end; ++key) {
    for (auto earlier = first; earlier != key; ++earlier) {
      if (*earlier == *key) return key;
    }
  }
  return end;
}

/// A recursive descent. Each step returns whether it could go on, and leaves the reason if not.
class Validator {
 public:
  Validator(std::string_view text, std::size_t max_depth) : text_(text), max_depth_(max_depth) {
    constexpr std::size_t usually_enough = 32;
    keys_.reserve(usually_enough);
  }

  Status run() {
    if (!value()) return error_;
    if (at_ < text_.size() && !expected("the end of the JSON")) return error_;
    return {};
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  bool take(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }

  void skip_blanks() {
    while (is_json_blank(peek())) ++at_;
  }

  bool fail(std::string_view problem) {
    error_ = {"bad-json", fmt::format("{}, at byte {}", problem, at_ + 1)};
    return false;
  }

  bool expected(std::string_view what) {
    if (at_ >= text_.size()) return fail(fmt::format("expected {} but the text ends", what));
    const std::string found = abbreviated(text_.substr(at_), 12);
    return fail(fmt::format("expected {} but found `{}`", what, found));
  }

  bool value() {
    skip_blanks();
    const bool valid = bare_value();
    skip_blanks();
    return valid;
  }

  bool bare_value() {
    switch (peek()) {
      case '{': return nested(&Validator::object);
      case '[': return nested(&Validator::list);
      case '"': return string();
      case 't': return word("true");
      case 'f': return word("false");
      case 'n': return word("null");
      default: return number();
    }
  }

  bool nested(bool (Validator::*contents)()) {
    if (++depth_ > max_depth_) {
      error_ = {"limit", fmt::format("the JSON is nested more than {} deep", max_depth_)};
      return false;
    }
    ++at_;
    skip_blanks();
    const bool valid = (this->*contents)();
    --depth_;
    return valid;
  }

  bool list() {
    if (take(']')) return true;
    do {
      if (!value()) return false;
    } while (take(','));
    return take(']') || expected("`,` or `]`");
  }

  bool object() {
    if (take('}')) return true;
    const std::size_t first_key = keys_.size();
    do {
      if (!key() || !value()) return false;
    } while (take(','));
    return (take('}') || expected("`,` or `}`")) && distinct_keys(first_key);
  }

  bool key() {
    skip_blanks();
    const std::size_t start = at_;
    const std::size_t escapes_before = escapes_;
    if (peek() != '"') return expected("a key in double quotes");
    if (!string()) return false;
    const std::string_view quoted = text_.substr(start, at_ - start);
    keys_.push_back(escapes_ != escapes_before
                        ? decoded_keys_.emplace_front(decode_json_string(quoted))
                        : quoted.substr(1, quoted.size() - 2));
    skip_blanks();
    return take(':') || expected("`:`");
  }

  bool distinct_keys(std::size_t first_key) {
    const auto first = keys_.begin() + static_cast<std::ptrdiff_t>(first_key);
    if (const auto twice = find_repeat(first, keys_.end()); twice != keys_.end()) {
      --at_;
      return fail(fmt::format("the key \"{}\" stands twice in one object", abbreviated(*twice)));
    }
    keys_.erase(first, keys_.end());
    return true;
  }

  bool string() {
    for (++at_; true;) {
      at_ = skip_plain_characters(text_.begin() + at_, text_.end()) - text_.begin();
      if (take('"')) return true;
      const auto byte = static_cast<unsigned char>(peek());
      if (byte >= 0x80) {
        const auto character = first_character(text_.substr(at_));
        if (!character) return fail("a string is not valid UTF-8");
        at_ += character->size;
      } else if (byte < 0x20) {
        return expected("the closing `\"`");
      } else if (++at_; !escape()) {
        return false;
      }
    }
  }

  bool escape() {
    ++escapes_;
    if (!take('u')) {
      const bool known = std::string_view("\"\\/bfnrt").find(peek()) != std::string_view::npos;
      return (known && take(peek())) || expected(R"(one of " \ / b f n r t u after `\`)");
    }
    for (const std::size_t end = at_ + 4; at_ < end; ++at_) {
      if (std::isxdigit(static_cast<unsigned char>(peek())) == 0) {
        return expected("four hexadecimal digits after `\\u`");
      }
    }
    return true;
  }

  bool word(std::string_view spelling) {
    if (!text_.substr(at_).starts_with(spelling)) return expected("a value");
    at_ += spelling.size();
    return true;
  }

  bool number() {
    take('-');
    if (!take('0') && !digits("a value")) return false;
    if (take('.') && !digits("a digit")) return false;
    if (!take('e') && !take('E')) return true;
    if (!take('+')) take('-');
    return digits("a digit");
  }

  bool digits(std::string_view what) {
    const std::size_t start = at_;
    while (peek() >= '0' && peek() <= '9') ++at_;
    return at_ > start || expected(what);
  }

  std::string_view text_;
  std::size_t max_depth_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t escapes_ = 0;
  Keys keys_;  ///< Of every object that is open, outermost first.
  std::forward_list<std::string> decoded_keys_;
  Error error_;
};

}  // namespace

Status validate_json(std::string_view text, std::size_t max_depth) {
  return Validator(text, max_depth).run();
}

}  // namespace reparley
