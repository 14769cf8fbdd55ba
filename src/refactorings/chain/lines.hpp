#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "refactorings/chain/layered_chains.hpp"

/// What the refactorings of chains ask about interceptors.
namespace reparley {

/// A message's name, and its way through a chain.
using Route = std::pair<Direction, Name>;

Route route_of(const Passage& passage);

/// `snd payMsg`, for a refusal.
std::string quoted(const Route& route);

Line kill_of(const Route& route, std::size_t layer);

bool is_kill(const Line& line);

/// Whether it is a reaction to a message, or a kill of one, on this route.
bool waits_for(const Interceptor& interceptor, const Route& route);

std::vector<Route> emissions_of(const Interceptor& interceptor);

/// Whether every message fares the same, whichever of the two stands above the other.
bool commute(const Interceptor& a, const Interceptor& b);

/// Whether it keeps a message or takes one back. Those operations belong to their own reaction.
bool joins(const Interceptor& interceptor);

/// The position of the topmost reaction to the message. Refuses if there is none.
std::size_t topmost_reaction(const LayeredChain& chain, const Name& role, const Name& message);

/// Erases the lines at these positions. It spares those that the agent has taken over, and those
/// that alone give a name to a variable, slot, timer or table that the rest use. False if it
/// erased none.
bool erase_lines(LayeredChain& chain, std::set<std::size_t> positions);

}  // namespace reparley
