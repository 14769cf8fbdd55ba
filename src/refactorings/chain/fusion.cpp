#include "refactorings/chain/fusion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocols/traversal.hpp"
#include "refactorings/chain/layered_chains.hpp"
#include "refactorings/refusal.hpp"

namespace reparley {
namespace {

bool has_setup(const Migration& migration) {
  return std::ranges::any_of(migration.chains, [](const Chain& chain) {
    return std::ranges::any_of(chain.interceptors, &Passage::is_init, &Interceptor::trigger);
  });
}

/// The oldest migration sets up first, but in one layer `init` would meet the newest first.
void require_one_setup(const std::vector<Migration>& migrations) {
  const auto first = std::ranges::find_if(migrations, has_setup);
  if (first == migrations.end()) return;
  const auto second = std::find_if(first + 1, migrations.end(), has_setup);
  if (second == migrations.end()) return;
  refuse(fmt::format("`{}` and `{}` both set up on `init`, and one layer cannot keep their order",
                     first->name.text, second->name.text),
         "leave `retire:` out");
}

[[noreturn]] void refuse_reused(const Name& name, const Draft& draft) {
  refuse(fmt::format("`{}` and `{}` mean different things by `{}`, which only the versions between "
                     "tell apart",
                     draft.first_version().name.text, draft.source.name.text, name.text),
         "leave `retire:` out");
}

bool declares_fact(const Protocol& protocol, const Name& name) {
  return find_named(protocol.propositions, name.text) != nullptr ||
         find_named(protocol.commitments, name.text) != nullptr;
}

std::vector<Name> successors_of(const std::vector<Name>& facts, const Migration& migration,
                                const Protocol& target) {
  std::vector<Name> successors;
  for (const Name& fact : facts) {
    const auto mapping = std::ranges::find(migration.mappings, fact, &Mapping::from);
    for (const Name& each : mapping != migration.mappings.end() ? mapping->to : std::vector{fact}) {
      const bool is_new = find_named(successors, each.text) == nullptr;
      if (is_new && declares_fact(target, each)) successors.push_back(each);
    }
  }
  return successors;
}

void map_fact(const Name& fact, Migration& fused, const Draft& draft, const LayeredChains& chains) {
  std::vector<Name> reading{fact};
  for (std::size_t i = 0; i < draft.earlier.size(); ++i) {
    reading = successors_of(reading, draft.earlier[i], chains.version(i + 1));
  }
  if (reading.empty() && declares_fact(draft.source, fact)) refuse_reused(fact, draft);
  if (!reading.empty() && reading != std::vector{fact}) fused.mappings.push_back({fact, reading});
}

void map_roles(Migration& fused, const Draft& draft, const LayeredChains& chains) {
  const std::size_t source = chains.last_layer();
  for (const Name& role : draft.first_version().roles) {
    const auto now = chains.name_of(*chains.key_of(role, 0), source);
    if (!now && chains.key_of(role, source)) refuse_reused(role, draft);
    if (now && now != role) fused.role_mappings.push_back({role, *now});
  }
}

/// `steps_before` has, for each layer, how many steps the migrations above it took.
Chain fuse_layers(const Name& role, const LayeredChains& chains,
                  const std::vector<std::size_t>& steps_before) {
  const std::size_t source = chains.last_layer();
  Chain fused{role};
  for (const Line& line : chains.all()[*chains.key_of(role, source)].lines) {
    if (line.layer == source) break;
    Interceptor& interceptor = fused.interceptors.emplace_back(line.interceptor);
    if (interceptor.step) *interceptor.step += steps_before[line.layer];
    for_each_passage(interceptor, [&](Passage& passage) {
      const auto peer = chains.peer_of(passage, line.layer);
      passage.peer = peer ? chains.name_of(*peer, source) : std::nullopt;
    });
  }
  return fused;
}

void add_terms(std::vector<AgentTerms>& agents, const AgentTerms& terms) {
  const auto known = std::ranges::find(agents, terms.role, &AgentTerms::role);
  if (known == agents.end()) return agents.push_back(terms);
  std::ranges::copy(terms.undertakings, std::back_inserter(known->undertakings));
  std::ranges::copy(terms.left_to_chain, std::back_inserter(known->left_to_chain));
}

void add_declarations(Migration& fused, const Migration& migration) {
  std::ranges::copy(migration.steps, std::back_inserter(fused.steps));
  for (const AgentTerms& terms : migration.agents) add_terms(fused.agents, terms);
  for (const ExternalProcedure& procedure : migration.procedures) {
    const bool is_new = find_named(fused.procedures, procedure.name.text) == nullptr;
    if (is_new) fused.procedures.push_back(procedure);
  }
}

}  // namespace

Migration fuse_earlier_migrations(const Draft& draft) {
  require_one_setup(draft.earlier);
  const LayeredChains chains(draft);
  const Protocol& first = draft.first_version();
  Migration fused{draft.earlier.back().name, first.name, draft.source.name};
  for (const Name& proposition : first.propositions) map_fact(proposition, fused, draft, chains);
  for (const Commitment& each : first.commitments) map_fact(each.name, fused, draft, chains);
  map_roles(fused, draft, chains);
  std::vector<std::size_t> steps_before;
  steps_before.reserve(draft.earlier.size());
  for (const Migration& migration : draft.earlier) {
    steps_before.push_back(fused.steps.size());
    add_declarations(fused, migration);
  }
  for (const Name& role : draft.source.roles) {
    fused.chains.push_back(fuse_layers(role, chains, steps_before));
  }
  return fused;
}

}  // namespace reparley
