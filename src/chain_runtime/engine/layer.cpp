#include "chain_runtime/engine/layer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace reparley {
namespace {

std::size_t key_of(const Heading& heading) {
  return std::size_t{heading.type} * 2 + (heading.direction == Direction::snd ? 0 : 1);
}

}  // namespace

Symbol SymbolTable::intern(const std::string& name) {
  const auto [entry, added] = symbols_.emplace(name, static_cast<Symbol>(names_.size()));
  if (added) names_.push_back(name);
  return entry->second;
}

std::optional<Symbol> SymbolTable::find(const std::string& name) const {
  const auto entry = symbols_.find(name);
  return entry == symbols_.end() ? std::nullopt : std::optional(entry->second);
}

Layer::Layer(std::vector<InterceptorRule> interceptors) : interceptors_(std::move(interceptors)) {
  for (std::size_t position = 0; position < size(); ++position) {
    if (at(position).declared->kind == Interceptor::Kind::timeout) continue;
    positions_[key_of(at(position).trigger)].push_back(position);
  }
}

std::optional<std::size_t> Layer::next_match(const Heading& heading, std::size_t gap) const {
  const auto entry = positions_.find(key_of(heading));
  if (entry == positions_.end()) return std::nullopt;
  const auto first_between = [&](const auto& from, const auto& to) -> std::optional<std::size_t> {
    const auto found = std::find_if(from, to, [&](std::size_t position) {
      const std::optional<RoleId>& peer = at(position).trigger.peer;
      return !peer || !heading.peer || peer == heading.peer;
    });
    return found == to ? std::nullopt : std::optional(*found);
  };
  const std::vector<std::size_t>& positions = entry->second;
  const auto below = std::ranges::lower_bound(positions, gap);
  return heading.direction == Direction::snd
             ? first_between(below, positions.end())
             : first_between(std::make_reverse_iterator(below), positions.rend());
}

}  // namespace reparley
