#include "support/json.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <charconv>
#include <utility>

#include "support/byte_search.hpp"
#include "support/json_string.hpp"
#include "support/json_validator.hpp"

namespace reparley {
namespace {

// Everything here reads text that has been validated, and so checks nothing.

const char* skip_blanks(const char* at) {
  while (is_json_blank(*at)) ++at;
  return at;
}

std::string_view trimmed(std::string_view text) {
  while (is_json_blank(text.front())) text.remove_prefix(1);
  while (is_json_blank(text.back())) text.remove_suffix(1);
  return text;
}

const char* skip_string(const char* at, const char* end) {
  for (++at;; at += 2) {
    at = find_byte(at, end, [](auto bytes) { return bytes == '"' || bytes == '\\'; });
    if (*at == '"') return at + 1;
  }
}

struct Extent {
  const char* end;
  std::size_t depth;
};

/// A bit for each byte of the block at `at` that stands outside the strings. `quoted` says whether
/// the block begins in one, and then whether the next does. The block must have no escape.
unsigned outside_strings(const char* at, const char* end, bool& quoted) {
  unsigned inside = marks_in_block(at, end, [](auto bytes) { return bytes == '"'; });
  for (int shift = 1; shift < block_size; shift *= 2) inside ^= inside << shift;
  if (quoted) inside = ~inside;
  quoted = (inside >> (block_size - 1)) % 2 == 1;
  return ~inside;
}

/// The same for a block with escapes, byte by byte. `escaping` is whether it begins inside one.
unsigned outside_strings(const char* at, const char* end, bool& quoted, bool& escaping) {
  unsigned outside = 0;
  for (std::ptrdiff_t i = 0; i < std::min(block_size, end - at); ++i) {
    if (std::exchange(escaping, !escaping && at[i] == '\\')) continue;
    if (at[i] == '"') quoted = !quoted;
    if (!quoted) outside |= 1U << i;
  }
  return outside;
}

/// Looks at a block of bytes at once, and then only at the brackets in it.
Extent measure_container(const char* at, const char* end) {
  constexpr char curl = '{' - '[';
  const auto is_bracket = [](auto bytes) { return (bytes | curl) == '{' || (bytes | curl) == '}'; };
  const auto is_backslash = [](auto bytes) { return bytes == '\\'; };
  std::size_t open = 0;
  std::size_t deepest = 0;
  for (bool quoted = false, escaping = false;; at += block_size) {
    const unsigned outside = escaping || marks_in_block(at, end, is_backslash) != 0
                                 ? outside_strings(at, end, quoted, escaping)
                                 : outside_strings(at, end, quoted);
    for (unsigned marks = outside & marks_in_block(at, end, is_bracket); marks != 0;
         marks &= marks - 1) {
      const char* bracket = at + std::countr_zero(marks);
      if ((*bracket | curl) == '{') {
        deepest = std::max(deepest, ++open);
      } else if (--open == 0) {
        return {bracket + 1, deepest};
      }
    }
  }
}

/// `at` is inside a container, so something ends the value before `end`.
const char* skip_value(const char* at, const char* end) {
  if (*at == '"') return skip_string(at, end);
  if (*at == '[' || *at == '{') return measure_container(at, end).end;
  while (*at != ',' && *at != ']' && *at != '}' && !is_json_blank(*at)) ++at;
  return at;
}

/// An element of a list, or a member of an object.
struct Item {
  std::string_view separator;  ///< From the end of the item before, or from the bracket.
  std::string_view key;        ///< With its quotes; empty in a list.
  std::string_view value;

  const char* start() const { return separator.end(); }
};

/// Walks over the items of a list or an object.
class Items {
 public:
  explicit Items(std::string_view container) : Items(container, container.data() + 1) {}

  /// Goes on from an earlier `position`.
  Items(std::string_view container, const char* at)
      : at_(at), end_(container.end()), keyed_(container.front() == '{') {}

  std::optional<Item> next() {
    const char* start = skip_blanks(at_);
    if (*start == ']' || *start == '}') return std::nullopt;
    if (*start == ',') start = skip_blanks(start + 1);
    const char* key_end = keyed_ ? skip_string(start, end_) : start;
    const char* value = keyed_ ? skip_blanks(skip_blanks(key_end) + 1) : start;
    const Item item{{at_, start}, {start, key_end}, {value, skip_value(value, end_)}};
    at_ = item.value.end();
    return item;
  }

  /// Just past the last item read.
  const char* position() const { return at_; }

 private:
  const char* at_;
  const char* end_;
  bool keyed_;
};

bool spells(std::string_view quoted, std::string_view key) {
  // An escape is longer than what it stands for.
  if (quoted.size() - 2 < key.size()) return false;
  if (has_escape(quoted)) return decode_json_string(quoted) == key;
  return quoted.substr(1, quoted.size() - 2) == key;
}

/// `container` with each value replaced by what `revise` gives for its item, and the item left
/// out where that is nothing. All other bytes stay.
template <class Revise>
std::string revised(std::string_view container, Revise revise) {
  std::string text(1, container.front());
  Items items(container);
  std::optional<std::string_view> opening;
  for (bool empty = true; const auto item = items.next();) {
    if (!opening) opening = item->separator;
    const std::optional<std::string_view> value = revise(*item);
    if (!value) continue;
    text += std::exchange(empty, false) ? *opening : item->separator;
    text.append(item->start(), item->value.begin()).append(*value);
  }
  return text.append(items.position(), container.end());
}

}  // namespace

Json::Json(std::shared_ptr<const std::string> buffer, std::string_view text)
    : buffer_(std::move(buffer)), text_(text) {}

Result<Json> Json::parse(std::string_view text, std::size_t max_depth) {
  Json json = trusted(std::string(text));
  if (const Status valid = validate_json(*json.buffer_, max_depth); !valid) return valid.error();
  json.text_ = trimmed(json.text_);
  return json;
}

Json Json::trusted(std::string text) {
  auto buffer = std::make_shared<const std::string>(std::move(text));
  const std::string_view whole = *buffer;
  return {std::move(buffer), whole};
}

Json Json::boolean(bool value) { return {nullptr, value ? "true" : "false"}; }

Json Json::integer(std::int64_t value) { return trusted(std::to_string(value)); }

Json Json::string(std::string_view value) {
  std::string text;
  append_json_string(text, value);
  return trusted(std::move(text));
}

Json Json::list(std::span<const Json> elements) {
  std::string text = "[";
  for (const Json& element : elements) text.append(text.size() > 1 ? "," : "") += element.text_;
  return trusted(std::move(text) + "]");
}

Json Json::strings(std::span<const std::string> elements) {
  std::vector<Json> values;
  values.reserve(elements.size());
  for (const std::string& element : elements) values.push_back(string(element));
  return list(values);
}

Json Json::empty_object() { return {nullptr, "{}"}; }

Json::Kind Json::kind() const {
  switch (text_.front()) {
    case 'n': return Kind::null;
    case 't':
    case 'f': return Kind::boolean;
    case '"': return Kind::string;
    case '[': return Kind::list;
    case '{': return Kind::object;
    default: return Kind::number;
  }
}

std::size_t Json::depth() const {
  return kind() == Kind::list || kind() == Kind::object
             ? measure_container(text_.begin(), text_.end()).depth
             : 0;
}

std::optional<bool> Json::as_boolean() const {
  if (kind() != Kind::boolean) return std::nullopt;
  return text_.front() == 't';
}

std::optional<std::int64_t> Json::as_integer() const {
  std::int64_t value = 0;
  const auto [end, problem] = std::from_chars(text_.begin(), text_.end(), value);
  if (problem != std::errc{} || end != text_.end()) return std::nullopt;
  return value;
}

std::optional<std::string> Json::as_string() const {
  if (kind() != Kind::string) return std::nullopt;
  return decode_json_string(text_);
}

std::optional<Json> Json::find(std::string_view key) const {
  if (kind() != Kind::object) return std::nullopt;
  for (Items items(text_); const auto item = items.next();) {
    if (spells(item->key, key)) return Json(buffer_, item->value);
  }
  return std::nullopt;
}

std::vector<JsonMember> Json::members() const {
  std::vector<JsonMember> members;
  if (kind() != Kind::object) return members;
  for (Items items(text_); const auto item = items.next();) {
    members.push_back({decode_json_string(item->key), Json(buffer_, item->value)});
  }
  return members;
}

std::vector<Json> Json::elements() const {
  std::vector<Json> elements;
  if (kind() != Kind::list) return elements;
  for (Items items(text_); const auto item = items.next();) {
    elements.push_back({buffer_, item->value});
  }
  return elements;
}

Json Json::with(std::string_view key, const Json& value) const {
  assert(kind() == Kind::object);
  Items items(text_);
  auto item = items.next();
  const bool empty = !item;
  while (item && !spells(item->key, key)) item = items.next();
  std::string text(text_.begin(), item ? item->value.begin() : items.position());
  if (!item) {
    append_json_string(text.append(empty ? "" : ","), key);
    text += ':';
  }
  text.append(value.text_).append(items.position(), text_.end());
  return trusted(std::move(text));
}

Json Json::without(std::string_view key) const {
  assert(kind() == Kind::object);
  return trusted(revised(text_, [&](const Item& item) {
    return spells(item.key, key) ? std::nullopt : std::optional(item.value);
  }));
}

Json Json::with_elements(std::span<const std::optional<Json>> replacements) const {
  assert(kind() == Kind::list);
  auto next = replacements.begin();
  return trusted(revised(text_, [&](const Item& /*item*/) {
    assert(next != replacements.end());
    const std::optional<Json>& replacement = *next++;
    return replacement ? std::optional(replacement->text_) : std::nullopt;
  }));
}

JsonItems::JsonItems(const Json& container)
    : container_(container),
      at_(container.kind() == Json::Kind::list || container.kind() == Json::Kind::object
              ? container.text_.data() + 1
              : nullptr) {}

bool JsonItems::next() {
  const auto item = at_ != nullptr ? Items(container_.text_, at_).next() : std::nullopt;
  if (!item) return false;
  quoted_key_ = item->key;
  text_ = item->value;
  at_ = text_.end();
  return true;
}

std::string_view JsonItems::key() {
  if (has_escape(quoted_key_)) return decoded_key_ = decode_json_string(quoted_key_);
  return quoted_key_.substr(1, quoted_key_.size() - 2);
}

std::string_view describe(Json::Kind kind) {
  switch (kind) {
    case Json::Kind::null: return "null";
    case Json::Kind::boolean: return "a boolean";
    case Json::Kind::number: return "a number";
    case Json::Kind::string: return "a string";
    case Json::Kind::list: return "a list";
    case Json::Kind::object: return "an object";
  }
  return {};
}

}  // namespace reparley
