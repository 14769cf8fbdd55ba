#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.hpp"
#include "support/json_string.hpp"

namespace reparley {

/// Writes one JSON object, member by member. The caller keeps the keys distinct.
class ObjectBuilder {
 public:
  /// `room` saves growing the text, where its size can be guessed.
  explicit ObjectBuilder(std::size_t room = 0);

  ObjectBuilder& add(std::string_view key, const Json& value);
  ObjectBuilder& add(std::string_view key, std::string_view value);

  template <std::integral T>
  ObjectBuilder& add(std::string_view key, T value) {
    if constexpr (std::same_as<T, bool>) {
      return add(key, Json::boolean(value));
    } else {
      append_json_integer(begin_member(key), value);
      return *this;
    }
  }

  /// Adds nothing for an empty optional.
  template <class T>
  ObjectBuilder& add(std::string_view key, const std::optional<T>& value) {
    return value ? add(key, *value) : *this;
  }

  /// Both end the builder's use.
  std::string text();
  Json build() { return Json::trusted(text()); }

 private:
  std::string& begin_member(std::string_view key);

  std::string text_ = "{";
};

/// Writes one JSON list after another, element by element.
class ListBuilder {
 public:
  ListBuilder& add(const Json& value) { return add_trusted(value.text()); }
  ListBuilder& add(std::string_view value);

  template <std::integral T>
  ListBuilder& add(T value) {
    append_json_integer(begin_element(), value);
    return *this;
  }

  /// Adds `null` for an empty optional.
  template <class T>
  ListBuilder& add(const std::optional<T>& value) {
    return value ? add(*value) : add(Json());
  }

  /// Takes text that is known to be JSON.
  ListBuilder& add_trusted(std::string_view json);

  /// Adds a list of these values.
  template <class... Values>
  ListBuilder& add_list(const Values&... values) {
    begin_element() += '[';
    (add(values), ...);
    text_ += ']';
    return *this;
  }

  bool empty() const { return text_.size() == 1; }
  std::size_t bytes() const { return text_.size(); }

  /// Ends the list, and begins the next in the same memory.
  Json take();

 private:
  std::string& begin_element() { return text_.back() == '[' ? text_ : text_ += ','; }

  std::string text_ = "[";
};

}  // namespace reparley
