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
      if (earlier->size() == key->size() && *earlier == *key) return key;
    }
  }
  return end;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

const char* past_blanks(const char* at) {
  while (*at <= ' ' && is_json_blank(*at)) ++at;
  return at;
}

/// A recursive descent. Each step gives where it has ended, or null and leaves the reason. None
/// looks for the end of the text: the zero byte there belongs to no token.
class Validator {
 public:
  Validator(const std::string& text, std::size_t max_depth)
      : begin_(text.data()), end_(begin_ + text.size()), max_depth_(max_depth) {
    constexpr std::size_t usually_enough = 32;
    keys_.reserve(usually_enough);
  }

  Status run() {
    const char* at = value(begin_);
    if (at != nullptr && at != end_) at = expected(at, "the end of the JSON");
    return at != nullptr ? Status() : error_;
  }

 private:
  [[gnu::cold]] const char* fail(const char* at, std::string_view problem) {
    error_ = {"bad-json", fmt::format("{}, at byte {}", problem, at - begin_ + 1)};
    return nullptr;
  }

  [[gnu::cold]] const char* expected(const char* at, std::string_view what) {
    if (at == end_) return fail(at, fmt::format("expected {} but the text ends", what));
    return fail(at, fmt::format("expected {} but found `{}`", what, abbreviated({at, end_}, 12)));
  }

  [[gnu::cold]] const char* too_deep() {
    error_ = {"limit", fmt::format("the JSON is nested more than {} deep", max_depth_)};
    return nullptr;
  }

  [[gnu::cold]] const char* repeated(const char* at, std::string_view key) {
    return fail(at, fmt::format("the key \"{}\" stands twice in one object", abbreviated(key)));
  }

  const char* value(const char* at) {
    at = past_blanks(at);
    at = *at == '"' ? string(at) : other_value(at);
    return at != nullptr ? past_blanks(at) : nullptr;
  }

  const char* other_value(const char* at) {
    switch (*at) {
      case '{':
      case '[': return nested(at);
      case 't': return word(at, "true");
      case 'f': return word(at, "false");
      case 'n': return word(at, "null");
      default: return number(at);
    }
  }

  const char* nested(const char* at) {
    if (++depth_ > max_depth_) return too_deep();
    at = *at == '[' ? list(past_blanks(at + 1)) : object(past_blanks(at + 1));
    --depth_;
    return at;
  }

  const char* list(const char* at) {
    if (*at == ']') return at + 1;
    at = value(at);
    while (at != nullptr && *at == ',') at = value(at + 1);
    if (at == nullptr) return nullptr;
    return *at == ']' ? at + 1 : expected(at, "`,` or `]`");
  }

  const char* object(const char* at) {
    if (*at == '}') return at + 1;
    const auto first_key = static_cast<std::ptrdiff_t>(keys_.size());
    at = member(at);
    while (at != nullptr && *at == ',') at = member(past_blanks(at + 1));
    if (at == nullptr) return nullptr;
    if (*at != '}') return expected(at, "`,` or `}`");
    const auto twice = find_repeat(keys_.begin() + first_key, keys_.end());
    if (twice != keys_.end()) return repeated(at, *twice);
    keys_.resize(first_key);
    return at + 1;
  }

  const char* member(const char* start) {
    if (*start != '"') return expected(start, "a key in double quotes");
    const char* at = skip_plain_characters(start + 1, end_);
    if (*at == '"') {
      keys_.emplace_back(start + 1, at++);
    } else if (at = rest_of_string(at); at != nullptr) {
      keys_.emplace_back(decoded_keys_.emplace_front(decode_json_string({start, at})));
    } else {
      return nullptr;
    }
    at = past_blanks(at);
    return *at == ':' ? value(at + 1) : expected(at, "`:`");
  }

  const char* string(const char* at) {
    at = skip_plain_characters(at + 1, end_);
    return *at == '"' ? at + 1 : rest_of_string(at);
  }

  const char* rest_of_string(const char* at) {
    while (*at != '"') {
      if (static_cast<unsigned char>(*at) >= 0x80) {
        const auto character = first_character({at, end_});
        if (!character) return fail(at, "a string is not valid UTF-8");
        at += character->size;
      } else if (*at != '\\') {
        return expected(at, "the closing `\"`");
      } else if (at = escape(at + 1); at == nullptr) {
        return nullptr;
      }
      at = skip_plain_characters(at, end_);
    }
    return at + 1;
  }

  const char* escape(const char* at) {
    if (*at != 'u') {
      const bool known = std::string_view("\"\\/bfnrt").find(*at) != std::string_view::npos;
      return known ? at + 1 : expected(at, R"(one of " \ / b f n r t u after `\`)");
    }
    for (int digit = 0; digit < 4; ++digit) {
      if (std::isxdigit(static_cast<unsigned char>(*++at)) == 0)
        return expected(at, "four hexadecimal digits after `\\u`");
    }
    return at + 1;
  }

  const char* word(const char* at, std::string_view spelling) {
    if (!std::string_view(at, end_).starts_with(spelling)) return expected(at, "a value");
    return at + spelling.size();
  }

  const char* number(const char* at) {
    if (*at == '-') ++at;
    at = *at == '0' ? at + 1 : digits(at, "a value");
    if (at != nullptr && *at == '.') at = digits(at + 1, "a digit");
    if (at == nullptr || (*at != 'e' && *at != 'E')) return at;
    return digits(at + (at[1] == '+' || at[1] == '-' ? 2 : 1), "a digit");
  }

  const char* digits(const char* at, std::string_view what) {
    if (!is_digit(*at)) return expected(at, what);
    while (is_digit(*at)) ++at;
    return at;
  }

  const char* begin_;
  const char* end_;
  std::size_t max_depth_;
  std::size_t depth_ = 0;
  Keys keys_;  ///< Of every object that is open, outermost first.
  std::forward_list<std::string> decoded_keys_;
  Error error_;
};

}  // namespace

Status validate_json(const std::string& text, std::size_t max_depth) {
  return Validator(text, max_depth).run();
}

}  // namespace reparley
