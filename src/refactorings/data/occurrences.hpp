#pragma once

#include <optional>
#include <set>
#include <vector>

#include "protocols/protocol.hpp"
#include "refactorings/allowance.hpp"

namespace reparley::library::data {

/// A place in a message's body.
struct Occurrence {
  Path path;

  /// Where the path leads through choices: whether the body has the right alternative of each.
  std::optional<Expression> test;
};

/// Finds one named type, also under the names that are declared as it.
class TypeFinder {
 public:
  /// `declarations` must outlive it, and hold `name`.
  TypeFinder(Name name, const std::vector<TypeDeclaration>& declarations, Allowance& allowance);

  bool occurs_in(const Type& type) const;

  /// Refuses if one lies in an alternative that cannot be told from the others.
  std::vector<Occurrence> occurrences_in(const Message& message) const;

  /// A place that had the type until a step changed it alone, if there is one.
  std::optional<Path> departure_in(const Message& message) const;

  /// Gives each occurrence this content, and leaves it its name.
  void replace(Type& within, const Type& content) const;

 private:
  bool matches(const Type& type) const;
  std::optional<Path> departure_in(const Type& type, const Path& here) const;
  void search(const Type& type, const Occurrence& here, std::vector<Occurrence>& found) const;
  void search_choice(const Type& part, const Type& choice, const Occurrence& here,
                     std::vector<Occurrence>& found) const;

  Name name_;
  const std::vector<TypeDeclaration>& declarations_;
  Allowance& allowance_;
  std::set<Name> kin_;  ///< The name, and those that are or were declared as it.
};

}  // namespace reparley::library::data
