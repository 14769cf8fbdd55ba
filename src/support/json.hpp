#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/result.hpp"

namespace reparley {

struct JsonMember;

/// A JSON value that is its own text, so nothing is lost by reading it: numbers keep their
/// spelling, members their order, and an edit changes only the bytes that it names.
///
/// Immutable. Copies and parts share one buffer, and keep all of it alive.
class Json {
 public:
  enum class Kind { null, boolean, number, string, list, object };

  static constexpr std::size_t default_max_depth = 128;

  /// `null`.
  Json() = default;

  /// Accepts exactly RFC 8259 in UTF-8, but no key twice in one object, since two readers could
  /// then see different values. Fails with `bad-json`, or with `limit` past `max_depth`.
  static Result<Json> parse(std::string_view text, std::size_t max_depth = default_max_depth);

  /// Takes text that is known to be valid and has no blanks around it.
  static Json trusted(std::string text);

  static Json boolean(bool value);
  static Json integer(std::int64_t value);
  static Json string(std::string_view value);
  static Json list(std::span<const Json> elements);
  static Json strings(std::span<const std::string> elements);
  static Json empty_object();

  Kind kind() const;
  std::string_view text() const { return text_; }

  /// How many lists and objects lie inside one another; 0 for a scalar.
  std::size_t depth() const;

  /// Each is empty for a value of another kind.
  std::optional<bool> as_boolean() const;
  std::optional<std::int64_t> as_integer() const;
  std::optional<std::string> as_string() const;
  std::optional<Json> find(std::string_view key) const;
  std::vector<JsonMember> members() const;
  std::vector<Json> elements() const;

  /// This object, with `key` set where it stands or added at the end.
  Json with(std::string_view key, const Json& value) const;

  /// This object, less `key`.
  Json without(std::string_view key) const;

  /// This list, with each element replaced by the one given for it, or removed where none is.
  Json with_elements(std::span<const std::optional<Json>> replacements) const;

  /// Compares spellings: `1.0` differs from `1`.
  bool operator==(const Json& other) const { return text_ == other.text_; }

 private:
  friend class JsonItems;

  Json(std::shared_ptr<const std::string> buffer, std::string_view text);

  std::shared_ptr<const std::string> buffer_;
  std::string_view text_ = "null";
};

struct JsonMember {
  std::string key;
  Json value;
};

/// Goes once through the members of an object or the elements of a list, and allocates nothing.
class JsonItems {
 public:
  /// A value of any other kind has none. It must outlive this.
  explicit JsonItems(const Json& container);

  /// Moves on to the next. False after the last.
  bool next();

  /// Good until the next move.
  std::string_view key();
  std::string_view text() const { return text_; }
  Json value() const { return {container_.buffer_, text_}; }

 private:
  const Json& container_;
  const char* at_;  ///< Null if there are none.
  std::string_view quoted_key_;
  std::string decoded_key_;
  std::string_view text_;
};

/// "a string", "an object", …: for messages.
std::string_view describe(Json::Kind kind);

}  // namespace reparley
