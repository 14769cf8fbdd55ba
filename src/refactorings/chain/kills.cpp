#include "refactorings/chain/kills.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "refactorings/chain/traffic.hpp"

namespace reparley {
namespace {

using Positions = std::set<std::size_t>;

bool kills(const Line& line, const Route& route) {
  return is_kill(line) && waits_for(line.interceptor, route);
}

/// What the kills of one route stand in the way of.
struct Shadow {
  Positions lines;  ///< The kills themselves, and the lines that only their message leads to.
  std::set<Route> exits;

  /// What would rise out of a kill's own layer, with that layer.
  std::set<std::pair<Route, std::size_t>> rises;
};

Shadow shadow_of(const LayeredChains& chains, const LayeredChain& chain, const Route& route) {
  const auto usual = ChainTraffic::usual(chains, chain);
  Shadow shadow;
  for (std::size_t kill = 0; kill < chain.lines.size(); ++kill) {
    if (!kills(chain.lines[kill], route)) continue;
    const auto beyond = ChainTraffic::beyond_kill(chains, chain, kill, usual);
    shadow.lines.insert(kill);
    for (std::size_t i = 0; i < chain.lines.size(); ++i) {
      if (beyond.reaches(i)) shadow.lines.insert(i);
    }
    shadow.exits.insert(beyond.exits().begin(), beyond.exits().end());
    const std::size_t layer = chain.lines[kill].layer;
    for (const Route& risen : beyond.rising_from(layer)) shadow.rises.emplace(risen, layer);
  }
  std::erase_if(shadow.exits, [&](const Route& exit) {
    const std::size_t end = exit.first == Direction::snd ? chain.end_layer : 0;
    return usual.exits().contains(exit) ||
           !chains.declares(end, chain.role, exit.first, exit.second);
  });
  return shadow;
}

/// An upgraded agent can still reach these. In the last layer they may make what the protocol is
/// about to lose, so that agent meets a kill in their place.
void close_to_upgraded_agents(const LayeredChains& chains, LayeredChain& chain,
                              const Positions& positions) {
  const auto widest = ChainTraffic::widest(chains, chain);
  for (const std::size_t i : positions) {
    Line& line = chain.lines[i];
    const Interceptor& reaction = line.interceptor;
    if (line.layer == chains.last_layer() && widest.reaches(i) && !reaction.by_agent &&
        reaction.kind == Interceptor::Kind::reaction) {
      line = kill_of(route_of(reaction.trigger), line.layer);
    }
  }
}

/// Whatever an upgraded agent or an open conversation can still reach stays.
void erase_unreachable(const LayeredChains& chains, LayeredChain& chain, Positions positions) {
  const auto widest = ChainTraffic::widest(chains, chain);
  std::erase_if(positions, [&](std::size_t i) { return widest.reaches(i); });
  erase_lines(chain, std::move(positions));
}

/// A kill rises no higher than its layer: above that, conversations that are open on an earlier
/// version still bring the message. False if even there something else does.
bool place_at_top(const LayeredChains& chains, LayeredChain& chain, const Route& route,
                  std::size_t layer) {
  const auto top = chain.lines.begin() + std::ptrdiff_t(chain.top_of(layer));
  if (!chains.declares(layer, chain.role, Direction::rcv, route.second) ||
      ChainTraffic::widest(chains, chain).rising_from(layer).contains(route)) {
    return false;
  }
  const auto is_it = [&](const Line& line) { return line.layer == layer && kills(line, route); };
  if (std::none_of(top, std::find_if_not(top, chain.lines.end(), is_kill), is_it)) {
    chain.lines.insert(top, kill_of(route, layer));
  }
  return true;
}

std::size_t count_reactions(const LayeredChain& chain) {
  return chain.lines.size() - std::ranges::count_if(chain.lines, is_kill);
}

}  // namespace

std::set<Route> exits_killed_by(const LayeredChains& chains, const LayeredChain& chain,
                                const Route& route) {
  return shadow_of(chains, chain, route).exits;
}

std::set<Route> kills_about(const LayeredChains& chains, const LayeredChain& chain,
                            const Name& message) {
  const std::set<Name> names = chains.kill_names(message);
  std::set<Route> routes;
  for (const Line& line : chain.lines | std::views::filter(is_kill)) {
    const Route route = route_of(line.interceptor.trigger);
    if (names.contains(route.second) ||
        std::ranges::count(exits_killed_by(chains, chain, route), message, &Route::second) > 0) {
      routes.insert(route);
    }
  }
  return routes;
}

std::optional<std::size_t> kill_at_bottom(const LayeredChain& chain, const Name& message) {
  for (std::size_t i = chain.lines.size(); i > 0 && is_kill(chain.lines[i - 1]); --i) {
    if (kills(chain.lines[i - 1], {Direction::snd, message})) return i - 1;
  }
  return std::nullopt;
}

KillProgress carry_kill(LayeredChains& chains, LayeredChain& chain, const Route& route) {
  const std::size_t reactions = count_reactions(chain);
  const Shadow shadow = shadow_of(chains, chain, route);
  close_to_upgraded_agents(chains, chain, shadow.lines);
  erase_unreachable(chains, chain, shadow.lines);
  KillProgress progress{.moved = count_reactions(chain) < reactions};
  for (const auto& [risen, layer] : shadow.rises) {
    if (place_at_top(chains, chain, risen, layer)) progress.moved = true;
  }
  for (const auto& [direction, message] : shadow.exits) {
    chains.name_kill(route.second, message);
    if (direction == Direction::rcv) continue;
    if (!kill_at_bottom(chain, message)) {
      chain.lines.push_back(kill_of({direction, message}, chains.last_layer()));
    }
    progress.moved = true;
    progress.at_wire.push_back(message);
  }
  return progress;
}

LayeredChain& carry_kill_over_wire(LayeredChains& chains, const Message& declared) {
  // Removing it from the protocol ends the life of `declared`.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Message message = declared;
  chains.remove_message(message.name);
  LayeredChain& sender = chains.of(message.sender);
  if (const auto kill = kill_at_bottom(sender, message.name)) {
    erase_unreachable(chains, sender, {*kill});
  }
  LayeredChain& receiver = chains.of(message.receiver);
  receiver.lines.push_back(kill_of({Direction::rcv, message.name}, chains.last_layer()));
  return receiver;
}

}  // namespace reparley
