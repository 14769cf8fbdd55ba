#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "refactorings/planner/costs.hpp"
#include "refactorings/planner/cover.hpp"
#include "refactorings/planner/difference.hpp"
#include "refactorings/planner/trails.hpp"

namespace reparley::planner {

/// One account of a few of a difference's messages.
struct Choice {
  enum class Kind {
    replace,  ///< One gone message travels along the trails.
    merge,    ///< So do several between the same two roles, as one.
    shorten,  ///< So do several in a row, as one.
    reguard,  ///< Only the guard changes.
    remove,   ///< Gone messages in a row have no successor.
    relay,    ///< One trail has no predecessor.
  };

  Kind kind = Kind::replace;
  std::vector<std::size_t> gone;
  std::vector<Hops> trails;  ///< Several run side by side.

  /// Fresh messages that run beside one hop of the only trail, between the same two roles.
  std::vector<std::size_t> beside;
  std::size_t split_hop = 0;

  std::optional<Name> cue;  ///< What starts a relay, unless `init` does.
  bool retires = false;     ///< Whether a middleman that is left out has an agent.
  int cost = 0;
};

/// The likeliest accounts of each message, by senders, receivers, meanings, fields and names.
std::vector<Choice> choices_for(const Difference& difference);

/// Its items are the gone messages, and after them the fresh ones.
Tile tile_of(const Choice& choice, const Difference& difference);

/// The gone messages of a choice as one, under the name of the first.
Message whole_of(const Choice& choice, const Difference& difference);

}  // namespace reparley::planner
