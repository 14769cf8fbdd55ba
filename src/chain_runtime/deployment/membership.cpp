#include "chain_runtime/deployment/membership.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/spelling.hpp"

namespace reparley {
namespace {

bool writes_to_itself(const Program& program, RoleId role) {
  return std::ranges::any_of(program.versions(), [&](const Version& version) {
    return std::ranges::any_of(version.messages, [&](const MessageRule& message) {
      return message.sender == role && message.receiver == role;
    });
  });
}

/// Passes over empty names, which stand for values that the file's reader has refused.
class Resolver {
 public:
  Resolver(const Deployment& deployment, const Program& program, Diagnostics& diagnostics)
      : deployment_(deployment), program_(program), diagnostics_(diagnostics) {}

  std::optional<std::vector<Membership>> resolve() {
    std::vector<Membership> members;
    members.reserve(deployment_.parties.size());
    for (const Deployment::Party& party : deployment_.parties) members.push_back(member(party));
    std::vector<Engagement> engagements;
    engagements.reserve(deployment_.engagements.size());
    for (const auto& written : deployment_.engagements) engagements.push_back(engagement(written));
    if (engagements.empty() && !members.empty() && roles_.size() == members.size()) {
      engagements.push_back(implied_engagement());
    }
    if (diagnostics_.errors() > 0) return std::nullopt;
    for (Membership& party : members) enrol(party, engagements);
    return members;
  }

 private:
  Membership member(const Deployment::Party& party) {
    Membership result{.name = party.name,
                      .acks = party.acks,
                      .limits = deployment_.limits,
                      .keeping = party.keeping};
    if (const auto role = role_of(party)) {
      result.role = roles_[party.name.text] = *role;
      if (party.agent) result.speaks = speech(party, *role);
    }
    return result;
  }

  /// A later version may have given the name to another role.
  std::optional<RoleId> role_of(const Deployment::Party& party) {
    if (party.agent && !party.role.text.empty()) {
      const auto spoken = party.speaks ? program_.find_version(party.speaks->text) : VersionId{0};
      const auto role =
          spoken ? program_.version(*spoken).find_role(party.role.text) : std::nullopt;
      if (role) return role;
    }
    return find_role(party.role);
  }

  std::optional<VersionId> speech(const Deployment::Party& party, RoleId role) {
    const std::vector<std::string> choices = versions_with(role);
    const auto version =
        party.speaks ? program_.find_version(party.speaks->text) : program_.default_speech(role);
    if (version && program_.version(*version).has(role)) return version;
    if (party.speaks && !version) {
      diagnostics_.add({"unknown-version",
                        fmt::format("there is no version `{}`", party.speaks->text),
                        party.speaks->place, suggest(party.speaks->text, choices)});
    } else {
      diagnostics_.add(
          {"no-such-role",
           fmt::format("the agent of `{}` would speak {}, which has no role `{}`", party.name.text,
                       program_.version(version.value_or(0)).name(), party.role.text),
           party.speaks.value_or(party.role).place,
           fmt::format("write `speaks = \"{}\"`, or remove `agent`", choices.front())});
    }
    return std::nullopt;
  }

  Engagement engagement(const Deployment::Engagement& written) {
    Engagement result{written.name, std::vector<std::string>(program_.role_count())};
    std::set<RoleId> bound;
    for (const auto& [role_name, party] : written.bindings) {
      const auto role = find_role(role_name);
      if (!role) continue;
      if (!bound.insert(*role).second) {
        diagnostics_.add({"role-bound-twice",
                          fmt::format("`{}` has a party under another name", role_name.text),
                          role_name.place});
      }
      check_player(party, *role);
      result.parties[*role] = party.text;
    }
    for (const RoleId role : roles_missing_from(bound)) {
      diagnostics_.add({"unbound-role",
                        fmt::format("the engagement `{}` has no party for the role `{}`",
                                    written.name.text, name_of(role)),
                        written.name.place, fmt::format("add `{} = \"PARTY\"`", name_of(role))});
    }
    return result;
  }

  void check_player(const Name& party, RoleId role) {
    if (party.text.empty()) return;
    const auto plays = roles_.find(party.text);
    if (!find_named(deployment_.parties, party.text)) {
      diagnostics_.add({"unknown-party", fmt::format("there is no party `{}`", party.text),
                        party.place, suggest(party.text, names_in(deployment_.parties))});
    } else if (plays != roles_.end() && plays->second != role) {
      diagnostics_.add({"wrong-role",
                        fmt::format("`{}` plays `{}`, not `{}`", party.text, name_of(plays->second),
                                    name_of(role)),
                        party.place});
    }
  }

  Engagement implied_engagement() {
    Engagement result{{"main"}, std::vector<std::string>(program_.role_count())};
    std::set<RoleId> bound;
    for (const Deployment::Party& party : deployment_.parties) {
      const RoleId role = roles_.at(party.name.text);
      if (!bound.insert(role).second) {
        diagnostics_.add({"engagement-needed",
                          fmt::format("`{}` and `{}` both play `{}`", result.parties[role],
                                      party.name.text, name_of(role)),
                          party.role.place,
                          "say who deals with whom, in `[engagement.NAME]` tables"});
      }
      result.parties[role] = party.name.text;
    }
    for (const RoleId role : roles_missing_from(bound)) {
      diagnostics_.add({"unbound-role", fmt::format("no party plays `{}`", name_of(role)),
                        deployment_.spec.place,
                        fmt::format("add a `[party.NAME]` with `role = \"{}\"`", name_of(role))});
    }
    return result;
  }

  void enrol(Membership& party, const std::vector<Engagement>& engagements) {
    std::set<std::string> peers;
    for (const Engagement& candidate : engagements) {
      if (candidate.parties[party.role] != party.name.text) continue;
      party.engagements.push_back(candidate);
      peers.insert(candidate.parties.begin(), candidate.parties.end());
    }
    peers.erase("");
    if (!writes_to_itself(program_, party.role)) peers.erase(party.name.text);
    party.peers.assign(peers.begin(), peers.end());
    if (party.engagements.empty()) {
      diagnostics_.add({"idle-party", fmt::format("`{}` is in no engagement", party.name.text),
                        party.name.place, "", Severity::warning});
    }
  }

  std::optional<RoleId> find_role(const Name& name) {
    if (name.text.empty()) return std::nullopt;
    if (const auto role = program_.find_role(name.text)) return role;
    std::vector<std::string> names(program_.role_count());
    for (RoleId role = 0; role < names.size(); ++role) names[role] = name_of(role);
    diagnostics_.add({"unknown-role", fmt::format("there is no role `{}`", name.text), name.place,
                      suggest(name.text, names)});
    return std::nullopt;
  }

  std::vector<RoleId> roles_missing_from(const std::set<RoleId>& bound) const {
    const Version& last = program_.version(program_.last_version());
    std::vector<RoleId> missing;
    for (RoleId role = 0; role < program_.role_count(); ++role) {
      if (last.has(role) && !bound.contains(role)) missing.push_back(role);
    }
    return missing;
  }

  std::vector<std::string> versions_with(RoleId role) const {
    std::vector<std::string> names;
    for (const Version& version : program_.versions()) {
      if (version.has(role)) names.push_back(version.name());
    }
    return names;
  }

  const std::string& name_of(RoleId role) const {
    return program_.role_name(role, program_.last_version());
  }

  const Deployment& deployment_;
  const Program& program_;
  Diagnostics& diagnostics_;
  std::map<std::string, RoleId> roles_;  ///< Of the parties whose role is known.
};

}  // namespace

std::optional<std::vector<Membership>> resolve_memberships(const Deployment& deployment,
                                                           const Program& program,
                                                           Diagnostics& diagnostics) {
  return Resolver(deployment, program, diagnostics).resolve();
}

}  // namespace reparley
