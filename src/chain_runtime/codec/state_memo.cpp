#include "chain_runtime/codec/state_memo.hpp"

namespace reparley {
namespace {

constexpr std::size_t most_states = 4096;

bool holds_only_facts(const ConversationState& state) {
  return state.variables.empty() && state.kept.empty() && state.timers.empty();
}

}  // namespace

std::size_t StateMemo::Hash::operator()(const ConversationState& state) const {
  constexpr std::size_t odd = 0x9E3779B97F4A7C15;
  std::size_t hash = 0;
  const auto mix = [&](const Facts& facts) {
    for (const auto& [fact, count] : facts.entries()) hash = ((hash + fact) * odd + count) * odd;
    ++hash;
  };
  mix(state.known);
  for (const AgentPast::Way& way : state.agent.ways) mix(way.facts);
  for (const Facts& delivery : state.agent.deliveries) mix(delivery);
  return hash;
}

Json StateMemo::encode(const ConversationState& state) {
  return holds_only_facts(state) ? remember(state) : codec_.encode(state);
}

Result<ConversationState> StateMemo::decode(const Json& json) {
  if (const auto found = states_.find(json.text()); found != states_.end()) return *found->second;
  auto state = codec_.decode_conversation(json);
  if (state && holds_only_facts(*state)) remember(*state);
  return state;
}

Json StateMemo::remember(const ConversationState& state) {
  if (const auto found = texts_.find(state); found != texts_.end()) return found->second;
  if (texts_.size() == most_states) {
    states_.clear();
    texts_.clear();
  }
  const auto& [kept, json] = *texts_.emplace(state, codec_.encode(state)).first;
  states_.emplace(json.text(), &kept);
  return json;
}

}  // namespace reparley
