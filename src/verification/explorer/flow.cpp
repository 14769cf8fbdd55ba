#include "verification/explorer/flow.hpp"

#include <set>
#include <tuple>

namespace reparley::explorer {
namespace {

/// Follows names through a chain, with no data and no state.
class Walk {
 public:
  explicit Walk(const Engine& engine) : program_(engine.program()), seat_(engine.seat()) {}

  Flow from(const MessageRule& message, Direction direction) {
    const Heading heading{direction, message.type};
    if (direction == Direction::snd) {
      leave(heading, seat_.speaks.value_or(0));
    } else {
      rise_into(heading, seat_.wire);
    }
    while (!open_.empty()) {
      const auto [heading_now, layer, gap] = open_.back();
      open_.pop_back();
      travel(heading_now, layer, gap);
    }
    return std::move(flow_);
  }

 private:
  struct Spot {
    Heading heading;
    VersionId layer = 0;
    std::size_t gap = 0;
  };

  const Layer& layer_at(VersionId version) const {
    return program_.version(version).layers[seat_.role];
  }

  void reach(const Heading& heading, VersionId layer, std::size_t gap) {
    if (seen_.emplace(heading.direction, heading.type, layer, gap).second) {
      open_.push_back({{heading.direction, heading.type}, layer, gap});
    }
  }

  void leave(const Heading& heading, VersionId version) {
    if (version < seat_.wire) return reach(heading, version + 1, 0);
    const MessageRule* message = program_.version(version).find_message(heading.type);
    if (message != nullptr && message->sender == seat_.role) flow_.sends.push_back(message);
  }

  void rise_into(const Heading& heading, VersionId layer) {
    if (layer > seat_.speaks.value_or(0)) return reach(heading, layer, layer_at(layer).size());
    const MessageRule* message = program_.version(layer).find_message(heading.type);
    if (message != nullptr) flow_.receipts.push_back(message);
  }

  void travel(const Heading& heading, VersionId version, std::size_t gap) {
    const bool down = heading.direction == Direction::snd;
    const Layer& layer = layer_at(version);
    while (const auto position = layer.next_match(heading, gap)) {
      const InterceptorRule& rule = layer.at(*position);
      react(rule, version, *position);
      if (!rule.declared->condition && !names_peer_in_doubt(rule, version)) return;
      gap = *position + (down ? 1 : 0);
    }
    if (down) return leave(heading, version);
    if (heading.type != SymbolTable::init) return rise_into(heading, version - 1);
    // The next migration's `init` starts now.
    if (version < seat_.wire) rise_into(heading, version + 1);
  }

  /// A trigger's `to` can fail to match only if the two versions disagree on the peer.
  bool names_peer_in_doubt(const InterceptorRule& rule, VersionId version) const {
    const MessageRule* above = program_.version(version - 1).find_message(rule.trigger.type);
    const MessageRule* below = program_.version(version).find_message(rule.trigger.type);
    if (!rule.trigger.peer) return false;
    if (above == nullptr && below == nullptr) return !rule.declared->step;
    return above != nullptr && below != nullptr &&
           (above->sender != below->sender || above->receiver != below->receiver);
  }

  void react(const InterceptorRule& rule, VersionId layer, std::size_t position) {
    flow_.interceptors.push_back(rule.declared);
    for (std::size_t i = 0; i < rule.headings.size(); ++i) {
      const auto* timing = std::get_if<Timing>(&rule.declared->operations[i]);
      if (timing != nullptr && timing->after) time_out(timing->timer);
      if (!std::holds_alternative<Emission>(rule.declared->operations[i])) continue;
      const Heading& heading = rule.headings[i];
      reach(heading, layer, position + (heading.direction == Direction::snd ? 1 : 0));
    }
  }

  void time_out(const Name& timer) {
    if (!timers_.insert(timer).second) return;
    for (VersionId layer = seat_.speaks.value_or(0) + 1; layer <= seat_.wire; ++layer) {
      for (std::size_t position = 0; position < layer_at(layer).size(); ++position) {
        const InterceptorRule& rule = layer_at(layer).at(position);
        const bool is_timeout = rule.declared->kind == Interceptor::Kind::timeout;
        if (is_timeout && rule.declared->trigger.message == timer) react(rule, layer, position);
      }
    }
  }

  const Program& program_;
  const Seat& seat_;
  std::set<std::tuple<Direction, Symbol, VersionId, std::size_t>> seen_;
  std::set<Name> timers_;
  std::vector<Spot> open_;
  Flow flow_;
};

}  // namespace

Flow flow_through(const Engine& engine, const MessageRule& message, Direction direction) {
  return Walk(engine).from(message, direction);
}

Flow flow_onwards(const std::vector<Engine>& engines, const MessageRule& message,
                  Direction direction) {
  const RoleId role = direction == Direction::snd ? message.sender : message.receiver;
  Flow all = flow_through(engines[role], message, direction);
  std::set<const MessageRule*> followed;
  for (std::size_t i = 0; i < all.sends.size(); ++i) {
    const MessageRule& sent = *all.sends[i];
    if (!followed.insert(&sent).second) continue;
    const Flow next = flow_through(engines[sent.receiver], sent, Direction::rcv);
    all.sends.insert(all.sends.end(), next.sends.begin(), next.sends.end());
    all.receipts.insert(all.receipts.end(), next.receipts.begin(), next.receipts.end());
    all.interceptors.insert(all.interceptors.end(), next.interceptors.begin(),
                            next.interceptors.end());
  }
  return all;
}

std::vector<const MessageRule*> duties_after(const Program& program, const MessageRule& received) {
  const Engine before_upgrading(program, {received.receiver, std::nullopt, received.version});
  return flow_through(before_upgrading, received, Direction::rcv).sends;
}

}  // namespace reparley::explorer
