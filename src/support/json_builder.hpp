#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.hpp"

namespace reparley {

/// Writes one JSON object, member by member. The caller keeps the keys distinct.
class ObjectBuilder {
 public:
  ObjectBuilder& add(std::string_view key, const Json& value);
  ObjectBuilder& add(std::string_view key, std::string_view value);

  template <std::integral T>
  ObjectBuilder& add(std::string_view key, T value) {
    if constexpr (std::same_as<T, bool>) {
      return add(key, Json::boolean(value));
    } else {
      begin_member(key) += std::to_string(value);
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

}  // namespace reparley
