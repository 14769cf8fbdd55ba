#include "refactorings/protocol/whole_chain.hpp"

#include <algorithm>

namespace reparley::library {
namespace {

void add_above(WholeChain& whole, const std::vector<Interceptor>& interceptors, std::size_t layer,
               const Name& role) {
  std::vector<WholeChain::Line> lines;
  lines.reserve(interceptors.size());
  for (const Interceptor& each : interceptors) lines.push_back({&each, layer, role, lines.size()});
  whole.lines.insert(whole.lines.begin(), lines.begin(), lines.end());
}

}  // namespace

WholeChain whole_chain_of(Name role, const Draft& draft) {
  WholeChain whole;
  if (const auto own = draft.chains.find(role.text); own != draft.chains.end()) {
    add_above(whole, own->second, draft.earlier.size(), role);
  }
  const auto in_source = draft.source_roles.find(role.text);
  if (in_source == draft.source_roles.end()) return whole;
  role = in_source->second;
  for (std::size_t layer = draft.earlier.size(); layer-- > 0;) {
    const Migration& migration = draft.earlier[layer];
    const auto chain = std::ranges::find(migration.chains, role, &Chain::role);
    if (chain != migration.chains.end()) add_above(whole, chain->interceptors, layer, role);
    const auto renamed = std::ranges::find(migration.role_mappings, role, &RoleMapping::to);
    if (renamed != migration.role_mappings.end()) {
      role = renamed->from;
    } else if (migration.role_in_target(role) != role ||
               find_named(draft.versions[layer].roles, role.text) == nullptr) {
      return whole;
    }
  }
  whole.has_agent = true;
  return whole;
}

}  // namespace reparley::library
