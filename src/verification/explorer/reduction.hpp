#pragma once

#include <bitset>
#include <optional>
#include <unordered_map>
#include <vector>

#include "verification/explorer/system.hpp"

namespace reparley::explorer {

/// Partial-order reduction by persistent sets of parties.
///
/// Moves of different parties commute: a party changes only its own state, and the far end of its
/// links. So if nothing can come into a group of parties by an empty link from outside, whatever
/// the others do meanwhile, the group's moves may as well go first. If one of them has a message to
/// take, every way to rest has such a move. No state recurs on a run, so nobody is put off for
/// ever.
class Reduction {
 public:
  explicit Reduction(const System& system);

  /// The moves of the group that has fewest, among those that have a message to take.
  /// Empty if there is no such group.
  Moves fewest_moves(const System::State& state);

  /// `seed`, and whoever can send into an empty link of the group, except `frozen`.
  std::vector<RoleId> group_around(const System::State& state, RoleId seed,
                                   std::optional<RoleId> frozen = std::nullopt);

 private:
  /// Links share bits past this many, which only makes groups larger.
  using Links = std::bitset<256>;

  Links links_of(const std::vector<const MessageRule*>& messages) const;
  Links links_to_come(const System::State& state);
  const Links& links_to_come(PartyId id);
  std::vector<RoleId> group_around(const System::State& state, RoleId seed,
                                   std::optional<RoleId> frozen, const Links& to_come) const;

  const System& system_;
  std::unordered_map<const MessageRule*, Links> after_arrival_;
  std::vector<std::vector<Links>> after_utterance_;
  std::vector<std::optional<Links>> by_party_;
};

}  // namespace reparley::explorer
