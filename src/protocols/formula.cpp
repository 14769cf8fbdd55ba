#include "protocols/formula.hpp"

#include <algorithm>
#include <utility>

namespace reparley {
namespace {

using enum Formula::Kind;

void collect_atoms(const Formula& formula, std::vector<Meaning>& atoms) {
  if (formula.kind == atom) atoms.push_back(formula.atom);
  for (const Formula& operand : formula.operands) collect_atoms(operand, atoms);
}

std::strong_ordering compare(const Formula& a, const Formula& b) {
  if (a.kind != b.kind) return a.kind <=> b.kind;
  if (a.kind == atom) return a.atom <=> b.atom;
  return std::lexicographical_compare_three_way(a.operands.begin(), a.operands.end(),
                                                b.operands.begin(), b.operands.end(), compare);
}

Formula constant(bool value) { return {.kind = value ? truth : falsity}; }

bool is_constant(const Formula& formula) {
  return formula.kind == truth || formula.kind == falsity;
}

/// Decides equivalence by cases on one atom after another. Formulas are kept in a normal form, so
/// a case ends as soon as the two differ only in order or grouping.
class Comparison {
 public:
  std::optional<bool> equivalent(const Formula& a, const Formula& b) {
    return by_cases(simplified(a, {}), simplified(b, {}), 0);
  }

 private:
  struct Case {
    std::optional<Meaning> atom;
    bool holds = false;
  };

  std::optional<bool> by_cases(const Formula& a, const Formula& b, std::size_t depth) {
    if (a == b) return true;
    if (is_constant(a) && is_constant(b)) return false;
    if (work_ > most_work || depth > most_cases) return std::nullopt;
    const Meaning first = atoms_of(is_constant(a) ? b : a).front();
    for (const bool holds : {false, true}) {
      const Case assumed{first, holds};
      const auto same = by_cases(simplified(a, assumed), simplified(b, assumed), depth + 1);
      if (same != true) return same;
    }
    return true;
  }

  Formula simplified(const Formula& formula, const Case& assumed) {
    ++work_;
    if (is_constant(formula)) return formula;
    if (formula.kind == atom)
      return formula.atom == assumed.atom ? constant(assumed.holds) : formula;
    if (formula.kind != negation) return simplified_junction(formula, assumed);
    Formula operand = simplified(formula.operands.front(), assumed);
    if (is_constant(operand)) return constant(operand.kind == falsity);
    if (operand.kind == negation) return std::move(operand.operands.front());
    return Formula::negation_of(std::move(operand));
  }

  Formula simplified_junction(const Formula& junction, const Case& assumed) {
    const bool neutral = junction.kind == conjunction;
    std::vector<Formula> kept;
    for (const Formula& written : junction.operands) {
      Formula operand = simplified(written, assumed);
      if (operand == constant(!neutral)) return operand;
      if (operand.kind == junction.kind) {
        std::ranges::move(operand.operands, std::back_inserter(kept));
      } else if (!is_constant(operand)) {
        kept.push_back(std::move(operand));
      }
    }
    std::ranges::sort(kept, [](const auto& a, const auto& b) { return std::is_lt(compare(a, b)); });
    kept.erase(std::ranges::unique(kept).begin(), kept.end());
    if (kept.size() > 1) return {.kind = junction.kind, .operands = std::move(kept)};
    return kept.empty() ? constant(neutral) : std::move(kept.front());
  }

  static constexpr std::size_t most_work = 1'000'000;
  static constexpr std::size_t most_cases = 1'000;
  std::size_t work_ = 0;
};

}  // namespace

Formula Formula::of(Meaning atom) { return {.kind = Kind::atom, .atom = std::move(atom)}; }

Formula Formula::negation_of(Formula operand) {
  Formula result{.kind = negation};
  result.operands.push_back(std::move(operand));
  return result;
}

Formula Formula::conjunction_of(std::vector<Formula> operands) {
  if (operands.size() > 1) return {.kind = conjunction, .operands = std::move(operands)};
  return operands.empty() ? Formula{} : std::move(operands.front());
}

std::vector<Meaning> atoms_of(const Formula& formula) {
  std::vector<Meaning> atoms;
  collect_atoms(formula, atoms);
  return atoms;
}

std::optional<bool> equivalent(const Formula& a, const Formula& b) {
  return Comparison().equivalent(a, b);
}

}  // namespace reparley
