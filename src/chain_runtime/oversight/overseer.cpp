#include "chain_runtime/oversight/overseer.hpp"

#include <algorithm>

#include "chain_runtime/codec/json_reader.hpp"
#include "chain_runtime/oversight/dead_desk.hpp"
#include "chain_runtime/oversight/metrics.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

Result<Json> answer_with_dead_letters(const StateFile& file, const Json& request) {
  const auto after =
      JsonReader::read(request, [](const JsonReader& in) { return in["after"].number(); });
  if (!after) return after.error();
  return list_dead_letters(file, *after);
}

Result<Json> carry_out_decision(Party& party, const Json& request) {
  const auto decision = decode_dead_decision(request);
  if (!decision) return decision.error();
  const std::size_t before = party.tally().faults;
  if (const Status done = party.decide(decision->fate, decision->numbers); !done)
    return done.error();
  return ObjectBuilder().add("died_again", party.tally().faults - before).build();
}

}  // namespace

Status Overseer::serve_metrics(const std::optional<Address>& address) {
  if (!address) return {};
  metrics_.emplace([this]() -> Result<std::string> {
    const PartyStatus now = status();
    if (!now.summary) return now.problem.value();
    return as_metrics(now);
  });
  const auto url = metrics_->listen(*address);
  if (!url) return url.error();
  metrics_url_ = *url;
  return {};
}

void Overseer::follow(const Membership& member) {
  const std::scoped_lock lock(observing_);
  observed_.peers = member.peers;
  observed_.has_agent = member.speaks.has_value();
}

void Overseer::observe(const Party& party) {
  const std::scoped_lock lock(observing_);
  if (party.has_agent()) observed_.agent_connected = party.has_agent_connected();
  observed_.hindrance = party.hindrance();
}

Overseer::Observed Overseer::observed() const {
  const std::scoped_lock lock(observing_);
  return observed_;
}

std::optional<Result<Json>> Overseer::answer(const std::string& command, const Json& request,
                                             Party& party) const {
  if (command == operator_command::list_dead) return answer_with_dead_letters(file_, request);
  if (command == operator_command::decide_dead) return carry_out_decision(party, request);
  if (command != operator_command::status) return std::nullopt;
  PartyStatus now = status();
  now.metrics = metrics_url_;
  return Result<Json>(encode(now));
}

PartyStatus Overseer::status() const {
  const Observed seen = observed();
  PartyStatus status{file_.party, party_state::running, seen.hindrance, seen.agent_connected};
  auto summary = read_summary(file_);
  if (!summary) {
    status.problem = seen.hindrance.value_or(summary.error());
    return status;
  }
  status.summary = *std::move(summary);
  note_stranded(status, seen.has_agent, [&](const std::string& peer) {
    return std::ranges::binary_search(seen.peers, peer);
  });
  return status;
}

}  // namespace reparley
