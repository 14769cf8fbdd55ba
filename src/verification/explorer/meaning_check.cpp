#include "verification/explorer/meaning_check.hpp"

#include <algorithm>

#include "chain_runtime/engine/meanings.hpp"
#include "verification/explorer/entailment.hpp"

namespace reparley::explorer {

MeaningCheck::MeaningCheck(const Setting& setting, Budget& budget)
    : program_(setting.program()), budget_(budget), oldest_spoken_(program_.last_version()) {
  for (const auto& speaks : setting.cast()) {
    if (speaks) oldest_spoken_ = std::min(oldest_spoken_, *speaks);
  }
  for (const Version& version : program_.versions()) {
    bool any_upgraded = false;
    for (const MessageRule& message : version.messages) {
      if (setting.cast()[message.sender] <= message.version) continue;
      any_upgraded = true;
      for (const Effect& effect : message.effects) unheard_.insert(effect.fact);
    }
    for (const CommitmentRule& commitment : version.commitments) {
      if (any_upgraded) unheard_.insert(commitment.fact(Milestone::discharged));
    }
  }
}

std::vector<Fault> MeaningCheck::faults_in(Facts facts) const {
  std::vector<Fault> faults;
  for (VersionId old = program_.last_version(); old-- > oldest_spoken_;) {
    settle(program_.version(old + 1), facts);
    catch_up(old, facts);
    check_propositions(old, facts, faults);
    for (const CommitmentRule& commitment : program_.version(old).commitments) {
      if (const auto weakness = weakness_of(commitment, facts)) {
        faults.push_back(
            {.kind = *weakness, .role = commitment.debtors.front(), .commitment = &commitment});
      }
    }
  }
  return faults;
}

void MeaningCheck::catch_up(VersionId old, Facts& facts) const {
  if (unheard_.empty()) return;
  const Facts reading = read_through_map(program_, old, old + 1, facts);
  for (const auto [fact, count] : reading.entries()) {
    if (unheard_.contains(fact)) facts.raise(fact, count);
  }
}

void MeaningCheck::check_propositions(VersionId old, const Facts& facts,
                                      std::vector<Fault>& faults) const {
  for (const PropositionRule& proposition : program_.version(old).propositions) {
    if (proposition.successors.empty() || unheard_.contains(proposition.fact)) continue;
    const bool holds = facts.holds(proposition.fact);
    const auto part_holds = [&](FactId part) { return facts.holds(part); };
    if (holds == std::ranges::all_of(proposition.successors, part_holds)) continue;
    faults.push_back({.kind = Fault::Kind::meaning_changed,
                      .proposition = &proposition,
                      .version = old,
                      .holds = holds});
  }
}

std::optional<Fault::Kind> MeaningCheck::weakness_of(const CommitmentRule& old,
                                                     const Facts& facts) const {
  if (!is_live(old.state_in(facts))) return std::nullopt;
  const CommitmentRule* successor = old.successor;
  if (successor == nullptr) return Fault::Kind::no_successor;
  if (successor->debtors != old.debtors || successor->creditors != old.creditors) {
    return Fault::Kind::other_parties;
  }
  const CommitmentState state = successor->state_in(facts);
  if (!is_live(state) && state != CommitmentState::discharged &&
      state != CommitmentState::transferred) {
    return Fault::Kind::no_successor;
  }
  std::vector<const CommitmentRule*> live;
  for (const CommitmentRule& each : program_.version(old.version + 1).commitments) {
    if (is_live(each.state_in(facts))) live.push_back(&each);
  }
  if (leads_to(old.next_antecedent, old.next_consequent, live, facts, budget_)) return std::nullopt;
  return Fault::Kind::not_entailed;
}

}  // namespace reparley::explorer
