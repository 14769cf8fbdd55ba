#include "refactorings/first_draft.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "refactorings/editor.hpp"

namespace reparley {
namespace {

/// Reads the old protocol's statements in the new protocol's names.
class Reader {
 public:
  Reader(const Migration& migration, Allowance& allowance) : allowance_(allowance) {
    for (const Mapping& mapping : migration.mappings) successors_[mapping.from.text] = mapping.to;
  }

  bool maps(const Name& name) const { return successors_.contains(name.text); }

  std::vector<Name> read(const Name& name) const {
    if (!maps(name)) return {name};
    const std::vector<Name>& successors = successors_.at(name.text);
    for (const Name& each : successors) allowance_.spend(sizeof(Formula) + footprint(each));
    return successors;
  }

  Commitment read(Commitment commitment) const {
    commitment.name = read(commitment.name).front();
    commitment.antecedent = read(commitment.antecedent);
    commitment.consequent = read(commitment.consequent);
    return commitment;
  }

  Message read(Message message) const {
    message.guard = read(message.guard);
    std::set<Meaning> seen;
    for (const Meaning& old : std::exchange(message.meanings, {})) {
      for (const Name& subject : read(old.subject)) {
        const Meaning meaning{old.action, subject};
        if (seen.insert(meaning).second) message.meanings.push_back(meaning);
      }
    }
    return message;
  }

 private:
  Formula read(const Formula& formula) const {
    using enum Formula::Kind;
    if (formula.kind == atom) return read_conjuncts({&formula, 1});
    if (formula.kind == conjunction) return read_conjuncts(formula.operands);
    Formula result{.kind = formula.kind};
    for (const Formula& operand : formula.operands) result.operands.push_back(read(operand));
    return result;
  }

  /// One flat row with no atom twice, or a guard could grow deeper and double with each migration.
  Formula read_conjuncts(std::span<const Formula> conjuncts) const {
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

  Allowance& allowance_;
  std::unordered_map<std::string, std::vector<Name>> successors_;
};

/// Adds to a list only what has a name that is not in it yet.
template <class Item>
class Gatherer {
 public:
  explicit Gatherer(std::vector<Item>& list) : list_(list) {}

  bool add(const Item& item) {
    const bool is_new = names_.insert(name_of(item).text).second;
    if (is_new) list_.push_back(item);
    return is_new;
  }

 private:
  std::vector<Item>& list_;
  std::set<std::string> names_;
};

void gather_propositions(Draft& draft, const Migration& migration, const Reader& reader) {
  Gatherer propositions(draft.protocol.propositions);
  for (const Name& old : draft.source.propositions) {
    for (const Name& name : reader.read(old)) propositions.add(name);
  }
  for (const Name& name : migration.propositions) propositions.add(name);
  if (draft.target == nullptr) return;
  for (const Name& name : draft.target->propositions) propositions.add(name);
}

/// Of several with one name, the first counts: one that stays, one that is declared, and last, one
/// that a bare new name inherits.
void gather_commitments(Draft& draft, const Migration& migration, const Reader& reader) {
  Gatherer commitments(draft.protocol.commitments);
  const auto adopt = [&](const Commitment& declared) {
    if (commitments.add(declared)) draft.new_commitments.insert(declared.name.text);
  };
  for (const Commitment& old : draft.source.commitments) {
    if (!reader.maps(old.name)) commitments.add(reader.read(old));
  }
  std::ranges::for_each(migration.commitments, adopt);
  if (draft.target != nullptr) std::ranges::for_each(draft.target->commitments, adopt);
  for (const Commitment& old : draft.source.commitments) commitments.add(reader.read(old));
}

}  // namespace

Draft first_draft(const Migration& migration, const Protocol& source, const Protocol* target,
                  Allowance& allowance) {
  allowance.spend(footprint(source));
  const Reader reader(migration, allowance);
  Draft draft{.source = source, .target = target, .allowance = allowance};
  draft.protocol.name = migration.target;
  draft.protocol.roles = source.roles;
  gather_propositions(draft, migration, reader);
  gather_commitments(draft, migration, reader);
  draft.protocol.messages.reserve(source.messages.size());
  for (const Message& message : source.messages) {
    draft.protocol.messages.push_back(reader.read(message));
  }
  rename_roles(draft, migration.role_mappings);
  for (std::size_t i = 0; i < source.roles.size(); ++i) {
    draft.source_roles[draft.protocol.roles[i].text] = source.roles[i];
  }
  return draft;
}

}  // namespace reparley
