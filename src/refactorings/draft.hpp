#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "protocols/migration.hpp"
#include "protocols/protocol.hpp"
#include "refactorings/allowance.hpp"

namespace reparley {

/// A migration part of the way through its steps. Its lookups throw a `Refusal`.
struct Draft {
  const Protocol& source;
  const Protocol* target = nullptr;  ///< Null if the steps derive it.

  /// The editor spends it. A check that copies something many times first asks for the room.
  Allowance& allowance;

  /// The source, read through `map`, with the steps so far.
  Protocol protocol;

  /// By the role's name in `protocol`: the interceptors so far, from the top.
  std::map<std::string, std::vector<Interceptor>> chains;

  /// For each role of `protocol` that the source has too, its name there.
  std::map<std::string, Name> source_roles;

  /// The commitments that were written for the target, and so have its names for roles already.
  std::set<std::string> new_commitments;

  /// The migration's own, with what the steps so far have added.
  std::vector<Mapping> mappings;
  std::vector<AgentTerms> agents;
  std::vector<ExternalProcedure> procedures;

  /// The migrations that lead to `source`, whose chains steps may change, and the source of each.
  std::vector<Migration> earlier;
  std::span<const Protocol> versions;

  /// For each message whose kill a step has moved, the names that the kill has taken since.
  std::map<Name, std::set<Name>> kill_names;

  /// The one that agents speak, unless they have upgraded.
  const Protocol& first_version() const { return versions.empty() ? source : versions.front(); }

  const Name& role(const Name& name) const;
  const Message& message(const Name& name) const;

  /// The message that a step brings in, if it is spelled out in braces or declared in the target.
  /// Empty for a bare name that has yet to inherit what it can.
  std::optional<Message> new_message(const Argument& argument) const;
};

}  // namespace reparley
