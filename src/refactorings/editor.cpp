#include "refactorings/editor.hpp"

#include <algorithm>
#include <utility>

#include "protocols/traversal.hpp"

namespace reparley {
namespace {

template <class Value>
void rename_key(std::map<std::string, Value>& map, const Name& from, const Name& to) {
  if (auto node = map.extract(from.text)) map[to.text] = std::move(node.mapped());
}

void replace_peer(Draft& draft, const Name& from, const std::optional<Name>& to) {
  for (auto& [role, chain] : draft.chains) {
    for (Interceptor& interceptor : chain) {
      for_each_passage(interceptor, [&](Passage& passage) {
        if (passage.peer == from) passage.peer = to;
      });
    }
  }
}

}  // namespace

Editor::Editor(Draft& draft, std::size_t step, Place place)
    : draft_(draft), step_(step), place_(std::move(place)) {}

void Editor::add_role(const Name& role) {
  draft_.protocol.roles.push_back(role);
  // Removed and added again, it is the same role: nothing in the result could tell otherwise.
  const auto is_it = [&](const auto& entry) { return entry.second == role; };
  if (find_named(draft_.source.roles, role.text) != nullptr &&
      std::ranges::none_of(draft_.source_roles, is_it)) {
    draft_.source_roles[role.text] = role;
  }
}

void Editor::rename_role(const Name& from, const Name& to) {
  rename_roles(draft_, {{from, to}});
  rename_key(draft_.chains, from, to);
  rename_key(draft_.source_roles, from, to);
  replace_peer(draft_, from, to);
}

void Editor::remove_role(const Name& role) {
  std::erase(draft_.protocol.roles, role);
  draft_.chains.erase(role.text);
  draft_.source_roles.erase(role.text);
  replace_peer(draft_, role, std::nullopt);
}

void Editor::add_messages(const std::vector<Message>& messages) {
  for (const Message& message : messages) draft_.allowance.spend(footprint(message));
  std::ranges::copy(messages, std::back_inserter(draft_.protocol.messages));
}

void Editor::replace_message(const Name& old, const std::vector<Message>& replacements) {
  for (const Message& message : replacements) draft_.allowance.spend(footprint(message));
  std::vector<Message>& messages = draft_.protocol.messages;
  const auto position = std::ranges::find(messages, old, &Message::name);
  if (replacements.empty()) {
    messages.erase(position);
    return;
  }
  *position = replacements.front();
  messages.insert(position + 1, replacements.begin() + 1, replacements.end());
}

void Editor::push(const Name& role, Interceptor interceptor) {
  interceptor.step = step_;
  interceptor.place = place_;
  draft_.chains[role.text].push_back(std::move(interceptor));
}

void rename_roles(Draft& draft, const std::vector<RoleMapping>& renaming) {
  Protocol& protocol = draft.protocol;
  const auto rename = [&](Name& role) {
    const auto mapping = std::ranges::find(renaming, role, &RoleMapping::from);
    if (mapping == renaming.end()) return;
    draft.allowance.spend(std::max(footprint(mapping->to), footprint(role)) - footprint(role));
    role = mapping->to;
  };
  std::ranges::for_each(protocol.roles, rename);
  for (Message& message : protocol.messages) {
    rename(message.sender);
    rename(message.receiver);
  }
  for (Commitment& commitment : protocol.commitments) {
    if (draft.new_commitments.contains(commitment.name.text)) continue;
    std::ranges::for_each(commitment.debtors, rename);
    std::ranges::for_each(commitment.creditors, rename);
  }
}

}  // namespace reparley
