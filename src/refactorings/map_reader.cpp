#include "refactorings/map_reader.hpp"

#include <set>
#include <utility>

namespace reparley {

MapReader::MapReader(const std::vector<Mapping>& mappings, Allowance& allowance)
    : allowance_(allowance) {
  for (const Mapping& mapping : mappings) successors_[mapping.from.text] = mapping.to;
}

std::vector<Name> MapReader::read(const Name& name) const {
  if (!maps(name)) return {name};
  const std::vector<Name>& successors = successors_.at(name.text);
  for (const Name& each : successors) allowance_.spend(sizeof(Formula) + footprint(each));
  return successors;
}

Commitment MapReader::read(Commitment commitment) const {
  commitment.name = read(commitment.name).front();
  commitment.antecedent = read(commitment.antecedent);
  commitment.consequent = read(commitment.consequent);
  return commitment;
}

Message MapReader::read(Message message) const {
  message.guard = read(message.guard);
  std::set<Meaning> seen;
  for (const Meaning& old : std::exchange(message.meanings, {})) {
    for (const Name& subject : read(old.subject)) {
      const Meaning meaning{old.action, subject};
      if (seen.insert(meaning).second) message.meanings.push_back(meaning);
    }
  }
  for (const auto& [old, condition] : std::exchange(message.conditional_meanings, {})) {
    for (const Name& subject : read(old.subject)) {
      const Meaning meaning{old.action, subject};
      if (!seen.contains(meaning)) message.conditional_meanings.push_back({meaning, condition});
    }
  }
  return message;
}

Formula MapReader::read(const Formula& formula) const {
  using enum Formula::Kind;
  if (formula.kind == atom) return read_conjuncts({&formula, 1});
  if (formula.kind == conjunction) return read_conjuncts(formula.operands);
  Formula result{.kind = formula.kind};
  for (const Formula& operand : formula.operands) result.operands.push_back(read(operand));
  return result;
}

/// One flat row with no atom twice, or a guard could grow deeper and double with each migration.
Formula MapReader::read_conjuncts(std::span<const Formula> conjuncts) const {
  std::vector<Formula> row;
  std::set<Meaning> seen;
  for (const Formula& conjunct : conjuncts) {
    if (conjunct.kind != Formula::Kind::atom) {
      row.push_back(read(conjunct));
      continue;
    }
    for (const Name& subject : read(conjunct.atom.subject)) {
      const Meaning atom{conjunct.atom.action, subject};
      if (seen.insert(atom).second) row.push_back(Formula::of(atom));
    }
  }
  return Formula::conjunction_of(std::move(row));
}

}  // namespace reparley
