#include "refactorings/chain/layered_chains.hpp"

#include <algorithm>
#include <span>

namespace reparley {
namespace {

/// What one layer of one chain is to hold.
struct Revision {
  std::size_t layer = 0;
  Name role;
  std::vector<Line> lines;
};

void revise(Editor& editor, const Revision& revision) {
  std::vector<Interceptor>& layer = editor.layer(revision.layer, revision.role);
  layer.clear();
  for (const Line& line : revision.lines) {
    layer.push_back(line.is_new ? editor.sign(line.interceptor, line.layer) : line.interceptor);
  }
}

}  // namespace

std::size_t LayeredChain::top_of(std::size_t layer) const {
  return std::ranges::lower_bound(lines, layer, {}, &Line::layer) - lines.begin();
}

LayeredChains::LayeredChains(const Draft& draft)
    : draft_(draft), wire_(draft.protocol), kill_names_(draft.kill_names) {
  add_roles(0);
  for (std::size_t layer = 0; layer <= last_layer(); ++layer) {
    add_roles(layer + 1);
    for (const auto& [role, key] : keys_.back()) {
      LayeredChain& chain = chains_[key];
      chain.end_layer = layer + 1;
      for (const Interceptor& each : drafted(layer, role)) chain.lines.push_back({each, layer});
    }
  }
}

void LayeredChains::add_roles(std::size_t version) {
  std::map<Name, RoleKey> keys;
  for (const Name& role : this->version(version).roles) {
    const auto former = version > 0 ? former_name(role, version) : std::nullopt;
    const auto known = former ? key_of(*former, version - 1) : std::nullopt;
    keys[role] = known.value_or(chains_.size());
    const std::size_t first_layer = version > 0 ? version - 1 : 0;
    if (!known) chains_.push_back({chains_.size(), first_layer, first_layer});
  }
  keys_.push_back(std::move(keys));
}

/// What the version before this one calls the role, if it has it.
std::optional<Name> LayeredChains::former_name(const Name& role, std::size_t version) const {
  if (version > last_layer()) {
    const auto old = draft_.source_roles.find(role.text);
    return old != draft_.source_roles.end() ? std::optional(old->second) : std::nullopt;
  }
  for (const Name& old : this->version(version - 1).roles) {
    if (draft_.earlier[version - 1].role_in_target(old) == role) return old;
  }
  return std::nullopt;
}

const std::vector<Interceptor>& LayeredChains::drafted(std::size_t layer, const Name& role) const {
  static const std::vector<Interceptor> none;
  if (layer == last_layer()) {
    const auto chain = draft_.chains.find(role.text);
    return chain != draft_.chains.end() ? chain->second : none;
  }
  const std::vector<Chain>& chains = draft_.earlier[layer].chains;
  const auto chain = std::ranges::find(chains, role, &Chain::role);
  return chain != chains.end() ? chain->interceptors : none;
}

const Protocol& LayeredChains::version(std::size_t index) const {
  if (index < last_layer()) return draft_.versions[index];
  return index == last_layer() ? draft_.source : wire_;
}

std::optional<RoleKey> LayeredChains::key_of(const Name& role, std::size_t version) const {
  const auto found = keys_[version].find(role);
  return found != keys_[version].end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Name> LayeredChains::name_of(RoleKey role, std::size_t version) const {
  for (const auto& [name, key] : keys_[version]) {
    if (key == role) return name;
  }
  return std::nullopt;
}

std::optional<RoleKey> LayeredChains::peer_of(const Passage& passage, std::size_t layer) const {
  if (!passage.peer) return std::nullopt;
  const auto key = key_of(*passage.peer, layer + 1);
  return key ? key : key_of(*passage.peer, layer);
}

bool LayeredChains::declares(std::size_t version, RoleKey role, Direction direction,
                             const Name& message) const {
  const Message* found = find_named(this->version(version).messages, message.text);
  return found != nullptr &&
         key_of(direction == Direction::snd ? found->sender : found->receiver, version) == role;
}

RoleKey LayeredChains::key_named(const Name& role) const {
  const auto first = key_of(role, 0);
  const auto now = first ? name_of(*first, last_layer() + 1) : std::nullopt;
  const bool by_old_name = now && !keys_.back().contains(role);
  return keys_.back().at(by_old_name ? *now : draft_.role(role));
}

void LayeredChains::remove_message(const Name& message) {
  removed_.push_back(message);
  std::erase_if(wire_.messages, [&](const Message& each) { return each.name == removed_.back(); });
}

std::set<Name> LayeredChains::kill_names(const Name& message) const {
  std::set<Name> names;
  for (std::vector<Name> waiting{message}; !waiting.empty();) {
    const Name name = std::move(waiting.back());
    waiting.pop_back();
    const auto next = kill_names_.find(name);
    if (!names.insert(name).second || next == kill_names_.end()) continue;
    waiting.insert(waiting.end(), next->second.begin(), next->second.end());
  }
  return names;
}

void LayeredChains::name_kill(const Name& message, const Name& successor) {
  kill_names_[message].insert(successor);
}

Change LayeredChains::change() const {
  std::vector<Revision> revisions;
  for (std::size_t layer = 0; layer <= last_layer(); ++layer) {
    for (const auto& [role, key] : keys_[layer + 1]) {
      const LayeredChain& chain = chains_[key];
      const auto lines =
          std::span(chain.lines).first(chain.top_of(layer + 1)).subspan(chain.top_of(layer));
      if (std::ranges::equal(lines, drafted(layer, role), {}, &Line::interceptor)) continue;
      revisions.push_back({layer, role, {lines.begin(), lines.end()}});
    }
  }
  return [revisions, removed = removed_, names = kill_names_](Editor& editor) {
    for (const Revision& revision : revisions) revise(editor, revision);
    for (const Name& message : removed) editor.replace_message(message, {});
    for (const auto& [message, successors] : names) {
      for (const Name& successor : successors) editor.name_kill(message, successor);
    }
  };
}

}  // namespace reparley
