#include "verification/cast.hpp"

#include <fmt/core.h>

#include <set>

#include "support/spelling.hpp"

namespace reparley {
namespace {

Error unknown_name(std::string_view kind, const std::string& name,
                   const std::vector<std::string>& known) {
  const std::string fix = suggest(name, known);
  return {"unknown-name",
          fmt::format("there is no {} `{}`{}{}", kind, name, fix.empty() ? "" : "; ", fix)};
}

Result<std::pair<RoleId, VersionId>> read_choice(const Program& program,
                                                 const std::string& choice) {
  const std::size_t sign = choice.find('=');
  if (sign == std::string::npos) return Error{"bad-option", "write Role=Version"};
  const auto role = role_named(program, choice.substr(0, sign));
  if (!role) return role.error();
  const std::string name = choice.substr(sign + 1);
  const auto version = program.find_version(name);
  if (!version) return unknown_name("version", name, names_in(program.lineage().versions));
  // After roles have swapped names, the version's own is the one meant.
  const RoleId meant = program.version(*version).find_role(choice.substr(0, sign)).value_or(*role);
  if (!program.version(*version).has(meant)) {
    return Error{"bad-option", fmt::format("`{}` does not have that role", name)};
  }
  return std::pair(meant, *version);
}

}  // namespace

Result<Cast> cast_of(const Program& program, std::span<const std::string> choices) {
  Cast cast;
  for (RoleId role = 0; role < program.role_count(); ++role) {
    cast.push_back(program.default_speech(role));
  }
  std::set<RoleId> chosen;
  for (const std::string& text : choices) {
    const auto bad = [&](std::string_view problem) {
      return Error{"bad-option", fmt::format("--speaks {}: {}", text, problem)};
    };
    const auto choice = read_choice(program, text);
    if (!choice) return bad(choice.error().message);
    if (!chosen.insert(choice->first).second) return bad("that role is given twice");
    cast[choice->first] = choice->second;
  }
  return cast;
}

std::vector<std::string> choices_of(const Program& program, const Cast& cast) {
  std::vector<std::string> choices;
  for (RoleId role = 0; role < cast.size(); ++role) {
    if (!cast[role] || cast[role] == program.default_speech(role)) continue;
    choices.push_back(fmt::format("{}={}", program.role_name(role, *cast[role]),
                                  program.version(*cast[role]).name()));
  }
  return choices;
}

std::vector<Engine> engines_for(const Program& program, const Cast& cast, VersionId wire,
                                bool stands_in_for_agent) {
  std::vector<Engine> engines;
  engines.reserve(cast.size());
  for (RoleId role = 0; role < cast.size(); ++role) {
    engines.emplace_back(program, Seat{role, cast[role], wire, stands_in_for_agent});
  }
  return engines;
}

Result<RoleId> role_named(const Program& program, const std::string& name) {
  if (const auto role = program.find_role(name)) return *role;
  std::set<std::string> known;
  for (const Protocol& version : program.lineage().versions) {
    for (const Name& role : version.roles) known.insert(role.text);
  }
  return unknown_name("role", name, {known.begin(), known.end()});
}

}  // namespace reparley
