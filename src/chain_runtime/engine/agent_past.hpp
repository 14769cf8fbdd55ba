#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "chain_runtime/engine/state.hpp"

/// The upkeep of an `AgentPast`.
namespace reparley {

/// A chain keeps no more ways than this, and no more deliveries that may be unseen. Past it, the
/// agent is taken to have seen the oldest.
inline constexpr std::size_t most_doubts = 64;

/// Every way of placing a send now under which `guard` holds, the one that has seen most last.
/// `shared` is what every way sees.
std::vector<AgentPast::Way> ways_to_send(const AgentPast& past, const Condition& guard,
                                         const Facts& shared);

/// Replaces the ways by those from `ways_to_send`, with the send's meanings applied.
void record_send(AgentPast& past, std::vector<AgentPast::Way> ways);

/// Whether an agent that knows `known` may lose a send by learning `news`.
bool hinders(const Facts& news, const Facts& known, std::span<const FactId> hindrances);

/// A delivery that hinders no send is taken as seen, since that refuses nothing. So with no negated
/// guard and no `CLR`, there is only ever one way.
void record_delivery(AgentPast& past, const Facts& facts, std::span<const FactId> hindrances);

}  // namespace reparley
