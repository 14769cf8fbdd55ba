#include "refactorings/planner/role_readings.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "protocols/notation.hpp"
#include "refactorings/planner/costs.hpp"
#include "refactorings/planner/cover.hpp"
#include "refactorings/planner/difference.hpp"

namespace reparley::planner {
namespace {

constexpr std::size_t effort = 20'000;

/// Phrases for what a role does, such as "sends paid".
using Part = std::set<std::string>;

std::map<Name, Part> parts_in(const Protocol& protocol) {
  std::map<Name, Part> parts;
  for (const Message& message : protocol.messages) {
    const auto note = [&](const std::string& what) {
      parts[message.sender].insert("sends " + what);
      parts[message.receiver].insert("gets " + what);
    };
    note(message.name.text);
    for (const Meaning& meaning : message.meanings) note(to_text(meaning));
  }
  for (const Commitment& commitment : protocol.commitments) {
    for (const Name& role : commitment.debtors) parts[role].insert("owes " + commitment.name.text);
    for (const Name& role : commitment.creditors)
      parts[role].insert("claims " + commitment.name.text);
  }
  return parts;
}

std::vector<Name> roles_only_in(const Protocol& protocol, const Protocol& other) {
  const std::set<Name> others(other.roles.begin(), other.roles.end());
  std::vector<Name> roles;
  std::ranges::copy_if(protocol.roles, std::back_inserter(roles),
                       [&](const Name& role) { return !others.contains(role); });
  return roles;
}

}  // namespace

std::vector<RoleReading> role_readings(const Protocol& source, const Protocol& target,
                                       std::size_t wanted) {
  const std::vector<Name> gone = roles_only_in(source, target);
  const std::vector<Name> fresh = roles_only_in(target, source);
  require_few_changes(gone.size() + fresh.size(), "roles");
  std::map<Name, Part> before = parts_in(source);
  std::map<Name, Part> after = parts_in(target);

  // A reading costs what the old roles no longer do, and a little for their names.
  std::vector<Tile> tiles;
  for (std::size_t i = 0; i < gone.size(); ++i) {
    const Part& part = before[gone[i]];
    const auto cost = [&](int lost, std::span<const Name> successor) {
      return (lost * doubt_cost) + cost_of_renaming(gone[i], successor);
    };
    tiles.push_back({{i}, cost(static_cast<int>(part.size()) + 1, {})});
    for (std::size_t j = 0; j < fresh.size(); ++j) {
      tiles.push_back(
          {{i, gone.size() + j}, cost(count_missing(part, after[fresh[j]]), {&fresh[j], 1})});
    }
  }
  for (std::size_t j = 0; j < fresh.size(); ++j) tiles.push_back({{gone.size() + j}, 0});

  std::vector<RoleReading> readings;
  for (const Cover& cover : cheapest_covers(gone.size() + fresh.size(), tiles, wanted, effort)) {
    RoleReading& reading = readings.emplace_back();
    for (const std::size_t tile : cover.tiles) {
      const std::vector<std::size_t>& items = tiles[tile].items;
      if (items.size() == 2) {
        reading.renamed.push_back({gone[items[0]], fresh[items[1] - gone.size()]});
      } else if (items[0] < gone.size()) {
        reading.removed.push_back(gone[items[0]]);
      } else {
        reading.added.push_back(fresh[items[0] - gone.size()]);
      }
    }
  }
  return readings;
}

}  // namespace reparley::planner
