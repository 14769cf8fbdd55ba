#pragma once

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "protocols/name.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// The declared names of one kind, such as a protocol's roles.
class Vocabulary {
 public:
  /// `kind` is the word for one of them, and `owner` says whose they are: "protocol `Pay`".
  Vocabulary(std::string kind, std::string owner);

  template <class List>
  Vocabulary(std::string kind, std::string owner, const List& items)
      : Vocabulary(std::move(kind), std::move(owner)) {
    for (const auto& item : items) add(name_of(item));
  }

  /// False if it has the name already.
  bool add(const Name& name);

  /// Adds the name, or reports `duplicate-name`.
  void declare(const Name& name, Diagnostics& diagnostics);

  bool contains(const Name& name) const { return places_.contains(name.text); }

  /// Whether it has the name. If not, reports `unknown-name` with a suggested spelling.
  bool expect(const Name& name, Diagnostics& diagnostics) const;

 private:
  std::string kind_;
  std::string owner_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, Place> places_;
};

}  // namespace reparley
