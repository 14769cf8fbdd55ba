#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace reparley {

/// A user's name for something, with the place of this mention of it.
struct Name {
  std::string text;
  Place place;

  bool operator==(const Name& other) const { return text == other.text; }
  auto operator<=>(const Name& other) const { return text <=> other.text; }
};

/// With these two, a list of names is searched like a list of things that have one.
// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): its argument lives in the list.
inline const Name& name_of(const Name& name) { return name; }

template <class Named>
  requires requires(const Named& item) { item.name.text; }
const Name& name_of(const Named& item) {
  return item.name;
}

/// The item of a list that has this name, or null.
template <class List>
auto* find_named(List& items, std::string_view name) {
  const auto found =
      std::ranges::find_if(items, [&](const auto& item) { return name_of(item).text == name; });
  return found == items.end() ? nullptr : &*found;
}

template <class List>
std::vector<std::string> names_in(const List& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(name_of(item).text);
  return names;
}

}  // namespace reparley
