#include "refactorings/chain_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "protocols/notation.hpp"
#include "protocols/traversal.hpp"
#include "protocols/vocabulary.hpp"
#include "refactorings/chain/lines.hpp"
#include "refactorings/operation_check.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

/// A message's name, and its way through a chain.
class ChainResolver {
 public:
  ChainResolver(const Migration& migration, const Protocol& source, const Protocol& target,
                Diagnostics& diagnostics)
      : versions_(fmt::format("`{}` or `{}`", source.name.text, target.name.text)),
        roles_("role", fmt::format("protocol `{}`", target.name.text), target.roles),
        old_roles_("role", "", source.roles),
        diagnostics_(diagnostics) {
    for (const auto& [from, to] : migration.role_mappings) renamed_[from.text] = to.text;
    for (const Message& message : source.messages) {
      add_routes(message.name, in_target(message.sender), in_target(message.receiver));
    }
    for (const Message& message : target.messages) {
      add_routes(message.name, message.sender.text, message.receiver.text);
    }
  }

  void resolve(Chain& chain) {
    take_target_name(chain.role);
    if (!roles_.expect(chain.role, diagnostics_)) return;
    seen_.declare(chain.role, diagnostics_);
    const std::set<Route> inner = inner_routes(chain);
    for (Interceptor& interceptor : chain.interceptors) {
      for_each_passage(interceptor, [&](Passage& passage) {
        if (passage.peer && !resolve_peer(*passage.peer)) return;
        if (!passage.is_init() && !inner.contains(route_of(passage))) check(passage, chain.role);
      });
    }
  }

 private:
  /// For each route of a role's declared messages, who is at the other end.
  using Peers = std::map<Route, std::set<std::string>>;

  std::string in_target(const Name& old) const {
    const auto found = renamed_.find(old.text);
    return found == renamed_.end() ? old.text : found->second;
  }

  void take_target_name(Name& role) const {
    if (!roles_.contains(role)) role.text = in_target(role);
  }

  bool resolve_peer(Name& peer) const {
    take_target_name(peer);
    return old_roles_.contains(peer) || roles_.expect(peer, diagnostics_);
  }

  void add_routes(const Name& message, const std::string& sender, const std::string& receiver) {
    declared_[sender][{Direction::snd, message}].insert(receiver);
    declared_[receiver][{Direction::rcv, message}].insert(sender);
  }

  /// What one interceptor of the chain makes and another takes: it need be in no protocol.
  static std::set<Route> inner_routes(const Chain& chain) {
    std::set<Route> taken;
    for (const Interceptor& each : chain.interceptors) {
      if (each.kind != Interceptor::Kind::timeout) taken.insert(route_of(each.trigger));
    }
    std::set<Route> inner;
    for (const Interceptor& interceptor : chain.interceptors) {
      for_each_passage(interceptor, [&](const Passage& passage) {
        const Route route = route_of(passage);
        if (route != route_of(interceptor.trigger) && taken.contains(route)) inner.insert(route);
      });
    }
    return inner;
  }

  void check(const Passage& passage, const Name& role) {
    const Peers& routes = declared_[role.text];
    const auto route = routes.find(route_of(passage));
    if (route == routes.end()) return report_unknown(passage, role, routes);
    if (!passage.peer || route->second.contains(passage.peer->text)) return;
    const bool sent = passage.direction == Direction::snd;
    diagnostics_.add(
        {"bad-chain",
         fmt::format("`{}` {} `{}`, not `{}`", passage.message.text,
                     sent ? "goes to" : "comes from", *route->second.begin(), passage.peer->text),
         passage.peer->place});
  }

  void report_unknown(const Passage& passage, const Name& role, const Peers& routes) {
    if (diagnostics_.full()) return;
    const bool sent = passage.direction == Direction::snd;
    const Name& message = passage.message;
    std::vector<std::string> known;
    for (const auto& [route, peers] : routes) {
      if (route.first == passage.direction) known.push_back(route.second.text);
    }
    const bool reversed = routes.contains({sent ? Direction::rcv : Direction::snd, message});
    diagnostics_.add(
        {"unknown-name",
         fmt::format("`{}` {} no message `{}` in {}", role.text, sent ? "sends" : "receives",
                     message.text, versions_),
         message.place,
         reversed ? fmt::format("did you mean `{} {}`?", sent ? "rcv" : "snd", to_text(message))
                  : suggest(message.text, known)});
  }

  std::string versions_;
  Vocabulary roles_;
  Vocabulary old_roles_;
  Vocabulary seen_{"chain", "this migration"};
  std::map<std::string, std::string> renamed_;
  std::map<std::string, Peers> declared_;
  Diagnostics& diagnostics_;
};

}  // namespace

void resolve_chains(Migration& migration, const Lineage& earlier, const Protocol& target,
                    Diagnostics& diagnostics) {
  ChainResolver resolver(migration, earlier.versions.back(), target, diagnostics);
  for (Chain& chain : migration.chains) resolver.resolve(chain);
  check_operations(migration, earlier, diagnostics);
}

}  // namespace reparley
