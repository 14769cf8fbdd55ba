#include "refactorings/chain/traffic.hpp"

#include <algorithm>
#include <iterator>

namespace reparley {
namespace {

std::size_t gap_after(std::size_t position, Direction direction) {
  return direction == Direction::snd ? position + 1 : position;
}

}  // namespace

ChainTraffic::ChainTraffic(const LayeredChains& chains, const LayeredChain& chain)
    : chains_(chains), chain_(chain), arrivals_(chain.lines.size()) {
  for (std::size_t i = 0; i < chain.lines.size(); ++i) {
    const Interceptor& each = chain.lines[i].interceptor;
    const bool is_timeout = each.kind == Interceptor::Kind::timeout;
    (is_timeout ? timeouts_[each.trigger.message] : takers_[route_of(each.trigger)]).push_back(i);
  }
}

ChainTraffic ChainTraffic::usual(const LayeredChains& chains, const LayeredChain& chain) {
  ChainTraffic traffic(chains, chain);
  traffic.start_setup();
  traffic.enter(Direction::snd, 0);
  traffic.enter(Direction::rcv, chain.end_layer);
  traffic.come_to_rest();
  return traffic;
}

ChainTraffic ChainTraffic::widest(const LayeredChains& chains, const LayeredChain& chain) {
  ChainTraffic traffic(chains, chain);
  traffic.start_setup();
  for (std::size_t layer = chain.first_layer; layer < chain.end_layer; ++layer) {
    traffic.enter(Direction::snd, layer);
    traffic.enter(Direction::rcv, layer + 1);
  }
  traffic.come_to_rest();
  return traffic;
}

ChainTraffic ChainTraffic::beyond_kill(const LayeredChains& chains, const LayeredChain& chain,
                                       std::size_t position, const ChainTraffic& other) {
  ChainTraffic traffic(chains, chain);
  traffic.other_ = &other;
  const Line& kill = chain.lines[position];
  const Passage& killed = kill.interceptor.trigger;
  traffic.travel(route_of(killed), chains.peer_of(killed, kill.layer), kill.layer,
                 gap_after(position, killed.direction));
  traffic.come_to_rest();
  traffic.other_ = nullptr;
  return traffic;
}

std::set<Route> ChainTraffic::rising_from(std::size_t layer) const {
  std::set<Route> routes;
  for (const Rise& rise : rises_) {
    if (rise.highest <= layer && layer <= rise.lowest) routes.insert(rise.route);
  }
  return routes;
}

bool ChainTraffic::always_takes(const LayeredChains& chains, const Line& line,
                                std::optional<RoleKey> peer) {
  const auto wanted = chains.peer_of(line.interceptor.trigger, line.layer);
  return !line.interceptor.condition && (!wanted || wanted == peer);
}

/// Each layer gets an `init` of its own, so whatever waits for one counts as reached.
void ChainTraffic::start_setup() {
  for (const std::size_t position : takers_[{Direction::rcv, Name()}]) arrive(position);
}

/// Sends come from an agent of this version, and receipts from a wire of it.
void ChainTraffic::enter(Direction direction, std::size_t version) {
  const bool sent = direction == Direction::snd;
  for (const Message& message : chains_.version(version).messages) {
    if (chains_.key_of(sent ? message.sender : message.receiver, version) != chain_.role) continue;
    travel({direction, message.name},
           chains_.key_of(sent ? message.receiver : message.sender, version),
           sent ? version : version - 1, chain_.top_of(version));
  }
}

void ChainTraffic::travel(const Route& route, std::optional<RoleKey> peer, std::size_t layer,
                          std::size_t gap) {
  const auto takes = [&](std::size_t position) {
    if (other_ != nullptr && other_->reaches(position)) return true;
    arrive(position);
    return always_takes(chains_, chain_.lines[position], peer);
  };
  const std::vector<std::size_t>& takers = takers_[route];
  const auto below = std::ranges::lower_bound(takers, gap);
  if (route.first == Direction::snd) {
    if (std::find_if(below, takers.end(), takes) == takers.end()) exits_.insert(route);
    return;
  }
  const auto taker = std::find_if(std::make_reverse_iterator(below), takers.rend(), takes);
  if (taker == takers.rend()) exits_.insert(route);
  rises_.push_back({route, layer, taker == takers.rend() ? 0 : chain_.lines[*taker].layer + 1});
}

void ChainTraffic::arrive(std::size_t position) {
  if (other_ != nullptr && other_->reaches(position)) return;
  if (++arrivals_[position] == 1) waiting_.push_back(position);
}

void ChainTraffic::react(std::size_t position) {
  const Line& line = chain_.lines[position];
  for (const Operation& operation : line.interceptor.operations) {
    if (const auto* timing = std::get_if<Timing>(&operation); timing != nullptr && timing->after) {
      for (const std::size_t timeout : timeouts_[timing->timer]) arrive(timeout);
    }
    const auto* emission = std::get_if<Emission>(&operation);
    if (emission == nullptr || emission->passage.is_init()) continue;
    const Passage& passage = emission->passage;
    travel(route_of(passage), chains_.peer_of(passage, line.layer), line.layer,
           gap_after(position, passage.direction));
  }
}

void ChainTraffic::come_to_rest() {
  while (!waiting_.empty()) {
    const std::size_t position = waiting_.back();
    waiting_.pop_back();
    react(position);
  }
}

}  // namespace reparley
