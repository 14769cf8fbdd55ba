#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "refactorings/chain/lines.hpp"

/// How a kill travels: along a chain, and over the wire to the next.
namespace reparley {

/// The routes of the chain's kills that go by the message's name, or lead to it, or came of it.
std::set<Route> kills_about(const LayeredChains& chains, const LayeredChain& chain,
                            const Name& message);

/// What only the chain's kills of this route keep from the wire, and from the agent.
std::set<Route> exits_killed_by(const LayeredChains& chains, const LayeredChain& chain,
                                const Route& route);

/// The position of a `kill snd` of the message that has nothing but other kills below it.
std::optional<std::size_t> kill_at_bottom(const LayeredChain& chain, const Name& message);

struct KillProgress {
  bool moved = false;         ///< It has arrived somewhere, or has made some reaction idle.
  std::vector<Name> at_wire;  ///< The messages whose kills now stand at the bottom.
};

/// Takes the chain's kills of this route as far as they go.
KillProgress carry_kill(LayeredChains& chains, LayeredChain& chain, const Route& route);

/// Takes a message, whose kill stands at the bottom of its sender's chain, out of the protocol. The
/// kill goes to the bottom of the receiver's chain, which this returns.
LayeredChain& carry_kill_over_wire(LayeredChains& chains, const Message& declared);

}  // namespace reparley
