#include "refactorings/first_draft.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "refactorings/editor.hpp"
#include "refactorings/map_reader.hpp"

namespace reparley {
namespace {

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

void gather_propositions(Draft& draft, const Migration& migration, const MapReader& reader) {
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
void gather_commitments(Draft& draft, const Migration& migration, const MapReader& reader) {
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

/// A type that both versions declare keeps its old form, for the steps to change.
void gather_types(Draft& draft) {
  Gatherer types(draft.protocol.types);
  for (const TypeDeclaration& old : draft.source.types) types.add(old);
  if (draft.target == nullptr) return;
  for (const TypeDeclaration& declared : draft.target->types) types.add(declared);
}

}  // namespace

Draft first_draft(const Migration& migration, const Protocol& source, const Protocol* target,
                  Allowance& allowance) {
  allowance.spend(footprint(source));
  const MapReader reader(migration.mappings, allowance);
  Draft draft{.source = source, .target = target, .allowance = allowance};
  draft.mappings = migration.mappings;
  draft.agents = migration.agents;
  draft.procedures = migration.procedures;
  draft.protocol.name = migration.target;
  draft.protocol.roles = source.roles;
  gather_propositions(draft, migration, reader);
  gather_commitments(draft, migration, reader);
  gather_types(draft);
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
