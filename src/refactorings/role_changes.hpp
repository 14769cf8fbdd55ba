#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "protocols/lineage.hpp"

namespace reparley {

/// A message or a commitment that is added, removed, or changed under its name.
struct DeclarationChange {
  Name name;
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::vector<std::string> details;  ///< If it has both: what differs.
};

/// What lies between two versions for one role.
struct RoleChanges {
  std::optional<Name> before;  ///< Its name in each, if it is there.
  std::optional<Name> after;
  std::vector<DeclarationChange> sends;
  std::vector<DeclarationChange> gets;
  std::vector<DeclarationChange> owes;
  std::vector<DeclarationChange> is_owed;
  std::vector<Interceptor> chain;  ///< What its chain takes on, from the top.

  /// What its agent must now do.
  std::vector<Undertaking> undertakings;
  std::vector<Interceptor> taken_over;
  std::vector<Interceptor> left_to_chain;

  /// The steps that name it first, and whose refactoring has an `agent_change`. Some leave no other
  /// trace between the two versions.
  std::vector<Step> asked_by;
};

/// From version `from` to a version `to` that is no earlier. The old one is read through each
/// `map`, so a proposition's new name changes nothing that mentions it.
std::vector<RoleChanges> role_changes(const Lineage& lineage, std::size_t from, std::size_t to);

}  // namespace reparley
