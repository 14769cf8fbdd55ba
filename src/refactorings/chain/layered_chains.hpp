#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "refactorings/refactoring.hpp"

namespace reparley {

/// Stands for one role through all its names.
using RoleKey = std::size_t;

/// An interceptor in its layer. Layer `i` lies between version `i`, above, and version `i + 1`.
struct Line {
  Interceptor interceptor;
  std::size_t layer = 0;
  bool is_new = false;  ///< The step in hand has made it.
};

/// One role's layers of all migrations, from the top.
struct LayeredChain {
  RoleKey role = 0;
  std::size_t first_layer = 0;
  std::size_t end_layer = 0;  ///< Past the last.
  std::vector<Line> lines;

  /// How many lines stand above this layer.
  std::size_t top_of(std::size_t layer) const;
};

/// A copy of every role's chain, and of the messages on the wire, for a check to work on. What it
/// has done by the end becomes the step's change.
class LayeredChains {
 public:
  explicit LayeredChains(const Draft& draft);

  /// The layer of the migration in hand.
  std::size_t last_layer() const { return draft_.earlier.size(); }

  /// The draft's protocol comes after the source.
  const Protocol& version(std::size_t index) const;
  const Protocol& wire() const { return wire_; }

  std::optional<RoleKey> key_of(const Name& role, std::size_t version) const;
  std::optional<Name> name_of(RoleKey role, std::size_t version) const;

  /// The role at the other end of a passage in this layer, if it names one.
  std::optional<RoleKey> peer_of(const Passage& passage, std::size_t layer) const;

  /// Whether in this version the role sends, or receives, a message of this name.
  bool declares(std::size_t version, RoleKey role, Direction direction, const Name& message) const;

  std::vector<LayeredChain>& all() { return chains_; }
  const std::vector<LayeredChain>& all() const { return chains_; }

  /// Of a role of the draft, by its name there or in the first version. Refuses any other.
  LayeredChain& of(const Name& role) { return chains_[key_named(role)]; }
  const LayeredChain& of(const Name& role) const { return chains_[key_named(role)]; }

  void remove_message(const Name& message);

  /// The message itself, and every name that its kill has taken in this migration.
  std::set<Name> kill_names(const Name& message) const;
  void name_kill(const Name& message, const Name& successor);

  Change change() const;

 private:
  RoleKey key_named(const Name& role) const;
  void add_roles(std::size_t version);
  std::optional<Name> former_name(const Name& role, std::size_t version) const;
  const std::vector<Interceptor>& drafted(std::size_t layer, const Name& role) const;

  const Draft& draft_;
  Protocol wire_;
  std::vector<std::map<Name, RoleKey>> keys_;  ///< For each version.
  std::vector<LayeredChain> chains_;           ///< By key.
  std::vector<Name> removed_;
  std::map<Name, std::set<Name>> kill_names_;
};

}  // namespace reparley
