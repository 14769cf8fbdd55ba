#include "refactorings/protocol/leftovers.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "protocols/traversal.hpp"
#include "refactorings/chain/lines.hpp"

namespace reparley::library {
namespace {

void add_routes(const Protocol& protocol, const Name& role, std::set<Route>& routes) {
  for (const Message& message : protocol.messages) {
    if (message.sender == role) routes.emplace(Direction::snd, message.name);
    if (message.receiver == role) routes.emplace(Direction::rcv, message.name);
  }
}

/// Those of the declared messages, and of all that the reactions to them make.
std::set<Route> routes_through(const std::vector<Interceptor>& chain, const Name& role,
                               const Draft& draft) {
  std::set<Route> routes{{Direction::rcv, {}}};
  add_routes(draft.protocol, role, routes);
  if (const auto old = draft.source_roles.find(role.text); old != draft.source_roles.end()) {
    add_routes(draft.source, old->second, routes);
  }
  for (std::size_t before = 0; before != routes.size();) {
    before = routes.size();
    for (const Interceptor& each : chain) {
      if (each.kind != Interceptor::Kind::timeout && !routes.contains(route_of(each.trigger)))
        continue;
      for_each_passage(each, [&](const Passage& passage) { routes.insert(route_of(passage)); });
    }
  }
  return routes;
}

}  // namespace

void drop_leftovers(Editor& editor, const Draft& draft, std::span<const Message> removed) {
  for (const Message& message : removed) {
    if (!draft.chains.contains(message.receiver.text)) continue;
    std::vector<Interceptor>& chain = editor.layer(draft.earlier.size(), message.receiver);
    const std::set<Route> routes = routes_through(chain, message.receiver, draft);
    std::erase_if(chain, [&](const Interceptor& each) {
      return each.kind != Interceptor::Kind::timeout && !routes.contains(route_of(each.trigger));
    });
  }
}

}  // namespace reparley::library
