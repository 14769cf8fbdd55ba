#include "verification/explorer/entailment.hpp"

#include <map>
#include <optional>

namespace reparley::explorer {
namespace {

using enum Formula::Kind;

/// Looks for a future that meets a condition, by trying both values of one open fact after another.
class Futures {
 public:
  Futures(const Facts& today, Budget& budget) : today_(today), budget_(budget) {}

  /// Opens each fact for which `wish` wants another value than today's.
  void open_for(const Condition& wish) {
    wish.for_each_atom([&](FactId fact, bool negated) {
      if (today_.holds(fact) == negated) open_[fact] = std::nullopt;
    });
  }

  bool can_meet(const Condition& condition) {
    budget_.tick();
    const Verdict verdict = judge(condition);
    if (verdict.value) return *verdict.value;
    bool met = false;
    for (const bool value : {false, true}) {
      open_[verdict.hinges_on] = value;
      met = met || can_meet(condition);
    }
    open_[verdict.hinges_on] = std::nullopt;
    return met;
  }

 private:
  struct Verdict {
    std::optional<bool> value;
    FactId hinges_on = 0;  ///< If there is no value yet.
  };

  Verdict judge(const Condition& condition) const {
    switch (condition.kind) {
      case truth: return {true};
      case falsity: return {false};
      case atom: {
        const auto open = open_.find(condition.fact);
        return {open != open_.end() ? open->second : today_.holds(condition.fact), condition.fact};
      }
      case negation: {
        const Verdict inner = judge(condition.operands.front());
        return inner.value ? Verdict{!*inner.value} : inner;
      }
      default: return judge_junction(condition);
    }
  }

  Verdict judge_junction(const Condition& junction) const {
    const bool decisive = junction.kind == disjunction;
    Verdict whole{!decisive};
    for (const Condition& operand : junction.operands) {
      const Verdict part = judge(operand);
      if (part.value == decisive) return part;
      if (!part.value && whole.value) whole = part;
    }
    return whole;
  }

  const Facts& today_;
  Budget& budget_;
  std::map<FactId, std::optional<bool>> open_;
};

Condition denial_of(const Condition& condition) {
  return {.kind = negation, .operands = {condition}};
}

}  // namespace

bool leads_to(const Condition& premise, const Condition& goal,
              std::span<const CommitmentRule* const> commitments, const Facts& today,
              Budget& budget) {
  Futures futures(today, budget);
  futures.open_for(premise);
  Condition let_down{.kind = conjunction, .operands = {premise, denial_of(goal)}};
  for (const CommitmentRule* each : commitments) {
    futures.open_for(each->consequent);
    let_down.operands.push_back(
        {.kind = disjunction, .operands = {denial_of(each->antecedent), each->consequent}});
  }
  return !futures.can_meet(let_down);
}

}  // namespace reparley::explorer
