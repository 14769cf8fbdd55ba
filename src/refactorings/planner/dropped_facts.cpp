#include "refactorings/planner/dropped_facts.hpp"

#include <set>

#include "refactorings/planner/difference.hpp"

namespace reparley::planner {
namespace {

template <class Fact>
std::set<Name> dropped_from(const std::vector<Fact>& draft, const std::vector<Fact>& target,
                            const std::set<Name>& old) {
  std::set<Name> dropped;
  for (const Fact& fact : draft) dropped.insert(name_of(fact));
  for (const Fact& fact : target) {
    if (!old.contains(name_of(fact))) return {};
    dropped.erase(name_of(fact));
  }
  require_few_changes(dropped.size(), "propositions or commitments");
  return dropped;
}

/// The facts of the source, and what `map` makes of them.
std::set<Name> old_facts(const Protocol& source, const std::vector<Mapping>& mappings) {
  std::set<Name> old(source.propositions.begin(), source.propositions.end());
  for (const Commitment& commitment : source.commitments) old.insert(commitment.name);
  for (const Mapping& mapping : mappings) old.insert(mapping.to.begin(), mapping.to.end());
  return old;
}

}  // namespace

std::vector<DroppedFact> drop_facts(Draft& draft) {
  Protocol& protocol = draft.protocol;
  const std::set<Name> old = old_facts(draft.source, draft.mappings);
  const auto commitments = dropped_from(protocol.commitments, draft.target->commitments, old);
  const auto propositions = dropped_from(protocol.propositions, draft.target->propositions, old);
  std::set<Name> asked;
  for (Message& message : protocol.messages) {
    for (const Meaning& atom : atoms_of(message.guard)) asked.insert(atom.subject);
    std::erase_if(message.meanings, [&](const Meaning& meaning) {
      return commitments.contains(meaning.subject) || propositions.contains(meaning.subject);
    });
  }
  std::vector<DroppedFact> dropped;
  dropped.reserve(commitments.size() + propositions.size());
  for (const Name& name : commitments) dropped.push_back({name, true, asked.contains(name)});
  for (const Name& name : propositions) dropped.push_back({name, false, asked.contains(name)});
  return dropped;
}

}  // namespace reparley::planner
