#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chain_runtime/engine/layer.hpp"
#include "chain_runtime/engine/rules.hpp"
#include "protocols/lineage.hpp"

namespace reparley {

struct Version {
  const Protocol* declared = nullptr;
  std::string digest;
  std::vector<std::string> role_names;  ///< By `RoleId`; empty for a role that this version lacks.
  std::vector<PropositionRule> propositions;
  std::vector<CommitmentRule> commitments;
  std::vector<MessageRule> messages;
  std::unordered_map<Symbol, const MessageRule*> messages_by_type;

  /// By `RoleId`, sorted: the facts whose change can forbid that role a send. Its guards negate
  /// them, or ask for them while some message clears them.
  std::vector<std::vector<FactId>> hindrances;

  /// A migration up to this one reacts to `init`, so there is something to say in "".
  bool has_setup = false;

  /// Some message has `answers`.
  bool has_answers = false;

  /// By `RoleId`, the interceptors of the migration that leads here. Empty ones in the first.
  std::vector<Layer> layers;

  const std::string& name() const { return declared->name.text; }
  bool has(RoleId role) const { return !role_names[role].empty(); }
  const MessageRule* find_message(Symbol type) const;
  std::optional<RoleId> find_role(std::string_view name) const;
};

/// A lineage made ready to run. Immutable, so that any number of engines can share it. Rules point
/// into it, and it must outlive every engine, envelope and outcome made from it.
class Program {
 public:
  /// `lineage` must have passed the migration runner's checks.
  explicit Program(Lineage lineage);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const Lineage& lineage() const { return lineage_; }
  const std::vector<Version>& versions() const { return versions_; }
  const Version& version(VersionId id) const { return versions_[id]; }
  VersionId last_version() const { return static_cast<VersionId>(versions_.size() - 1); }
  std::size_t role_count() const { return versions_.front().role_names.size(); }

  /// These take an accent however it is composed.
  std::optional<VersionId> find_version(std::string_view name) const;
  const MessageRule* find_message(VersionId version, std::string_view name) const;

  /// By its name in any version, the newest first.
  std::optional<RoleId> find_role(std::string_view name) const;

  /// Its name in `version`, or else in the nearest version that has it.
  const std::string& role_name(RoleId role, VersionId version) const;

  /// What a role's agent speaks unless told otherwise: the first version, if that has the role.
  std::optional<VersionId> default_speech(RoleId role) const;

  const std::string& name_of(Symbol type) const { return symbols_.name_of(type); }

  /// The one role whose messages can change a fact, if there is just one, and the fact's version.
  struct Author {
    RoleId role = 0;
    VersionId version = 0;
  };
  std::optional<Author> sole_author(FactId fact) const { return authors_[fact]; }

  /// The types of the bodies that hold a secret, in all versions.
  const std::vector<Type>& secret_bodies() const { return secret_bodies_; }

  /// Whether a field is secret, or a chain stores a setting where a later event can find it.
  bool has_secrets() const { return !secret_bodies_.empty() || stores_setting_; }

 private:
  Lineage lineage_;
  SymbolTable symbols_;
  std::vector<Version> versions_;
  std::vector<std::optional<Author>> authors_;
  std::vector<Type> secret_bodies_;
  bool stores_setting_ = false;
};

}  // namespace reparley
