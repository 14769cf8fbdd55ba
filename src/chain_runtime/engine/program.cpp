#include "chain_runtime/engine/program.hpp"

#include <algorithm>
#include <utility>

#include "chain_runtime/engine/program_compiler.hpp"
#include "protocols/procedures.hpp"
#include "protocols/secrecy.hpp"
#include "protocols/traversal.hpp"
#include "protocols/type_path.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

std::vector<std::optional<Program::Author>> find_sole_authors(const CompiledVersions& compiled) {
  std::vector<std::optional<Program::Author>> authors(compiled.fact_count);
  std::vector<FactId> shared;
  for (const Version& version : compiled.versions) {
    for (const MessageRule& message : version.messages) {
      for (const Effect& effect : message.effects) {
        auto& author = authors[effect.fact];
        if (author && author->role != message.sender) shared.push_back(effect.fact);
        author = Program::Author{message.sender, message.version};
      }
    }
  }
  for (const FactId fact : shared) authors[fact].reset();
  return authors;
}

std::vector<Type> find_secret_bodies(const Lineage& lineage) {
  std::vector<Type> bodies;
  for (const Protocol& version : lineage.versions) {
    for (const Message& message : version.messages) {
      if (std::ranges::any_of(message.fields, holds_secret, &Field::type)) {
        bodies.push_back(body_type(message.fields));
      }
    }
  }
  return bodies;
}

bool reads_setting(const Expression& expression) {
  bool reads = false;
  for_each_part(expression, [&](const Expression& part) {
    const auto* call = std::get_if<Call>(&part.form);
    const Procedure* called = call != nullptr ? find_procedure(call->procedure.text) : nullptr;
    reads = reads || (called != nullptr && called->name == "setting");
  });
  return reads;
}

bool stores_setting(const Operation& operation) {
  if (const auto* put = std::get_if<Put>(&operation)) return reads_setting(put->value);
  const auto* assignment = std::get_if<Assignment>(&operation);
  return assignment != nullptr && reads_setting(assignment->value);
}

bool has_chain_that_stores_setting(const Migration& migration) {
  return std::ranges::any_of(migration.chains, [](const Chain& chain) {
    return std::ranges::any_of(chain.interceptors, [](const Interceptor& interceptor) {
      return std::ranges::any_of(interceptor.operations, stores_setting);
    });
  });
}

}  // namespace

const MessageRule* Version::find_message(Symbol type) const {
  const auto found = messages_by_type.find(type);
  return found == messages_by_type.end() ? nullptr : found->second;
}

std::optional<RoleId> Version::find_role(std::string_view name) const {
  const auto found = std::ranges::find(role_names, composed(name));
  if (name.empty() || found == role_names.end()) return std::nullopt;
  return static_cast<RoleId>(found - role_names.begin());
}

Program::Program(Lineage lineage)
    : lineage_(std::move(lineage)),
      secret_bodies_(find_secret_bodies(lineage_)),
      stores_setting_(std::ranges::any_of(lineage_.migrations, has_chain_that_stores_setting)) {
  CompiledVersions compiled = compile_versions(lineage_, symbols_);
  authors_ = find_sole_authors(compiled);
  versions_ = std::move(compiled.versions);
}

std::optional<VersionId> Program::find_version(std::string_view name) const {
  const auto found = std::ranges::find(versions_, composed(name), &Version::name);
  if (found == versions_.end()) return std::nullopt;
  return static_cast<VersionId>(found - versions_.begin());
}

const MessageRule* Program::find_message(VersionId version, std::string_view name) const {
  const auto type = symbols_.find(composed(name));
  return type ? versions_[version].find_message(*type) : nullptr;
}

std::optional<RoleId> Program::find_role(std::string_view name) const {
  for (VersionId id = last_version() + 1; id-- > 0;) {
    if (const auto role = versions_[id].find_role(name)) return role;
  }
  return std::nullopt;
}

const std::string& Program::role_name(RoleId role, VersionId version) const {
  while (version > 0 && !versions_[version].has(role)) --version;
  while (!versions_[version].has(role)) ++version;
  return versions_[version].role_names[role];
}

std::optional<VersionId> Program::default_speech(RoleId role) const {
  return versions_.front().has(role) ? std::optional<VersionId>(0) : std::nullopt;
}

}  // namespace reparley
