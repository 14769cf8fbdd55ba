#include "refactorings/first_draft.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "refactorings/editor.hpp"

namespace reparley {
namespace {

/// Reads the old protocol's statements in the new protocol's names.
class Reader {
 public:
  explicit Reader(const Migration& migration) {
    for (const Mapping& mapping : migration.mappings) successors_[mapping.from.text] = mapping.to;
  }

  bool maps(const Name& name) const { return successors_.contains(name.text); }

  std::vector<Name> read(const Name& name) const {
    return maps(name) ? successors_.at(name.text) : std::vector{name};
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
    return substituted(formula, [&](const Meaning& atom) {
      std::vector<Formula> parts;
      for (const Name& part : read(atom.subject)) parts.push_back(Formula::of({atom.action, part}));
      return Formula::conjunction_of(std::move(parts));
    });
  }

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

Draft first_draft(const Migration& migration, const Protocol& source, const Protocol* target) {
  const Reader reader(migration);
  Draft draft{.source = source, .target = target};
  draft.protocol.name = migration.target;
  draft.protocol.roles = source.roles;
  gather_propositions(draft, migration, reader);
  gather_commitments(draft, migration, reader);
  for (const Message& message : source.messages) {
    draft.protocol.messages.push_back(reader.read(message));
  }
  rename_roles(draft.protocol, migration.role_mappings, draft.new_commitments);
  for (std::size_t i = 0; i < source.roles.size(); ++i) {
    draft.source_roles[draft.protocol.roles[i].text] = source.roles[i];
  }
  return draft;
}

}  // namespace reparley
