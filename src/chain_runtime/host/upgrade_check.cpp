#include "chain_runtime/host/upgrade_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chain_runtime/host/bindings.hpp"

namespace reparley {
namespace {

using Objection = std::optional<std::string>;

Objection object_to_versions(const PartyContext& running, const PartyContext& next) {
  auto mismatch = running.store.releases().find_mismatch(line_of(next.program, next.member));
  if (mismatch && next.program.last_version() < running.program.last_version())
    *mismatch += "; to go back, use `reparley rollback`";
  return mismatch;
}

Objection object_to_agent(const PartyContext& running, const PartyContext& next) {
  if (running.member.speaks.has_value() != next.member.speaks.has_value())
    return "would gain or lose its agent, which takes a restart";
  if (next.top() <= running.top()) return std::nullopt;
  for (const Engagement& engagement : running.member.engagements) {
    const VersionId current = running.store.engagement(engagement.name.text)->current;
    if (current >= next.top()) continue;
    return fmt::format("has an agent that would speak {}, but `{}` is still in {}",
                       next.program.version(next.top()).name(), engagement.name.text,
                       running.program.version(current).name());
  }
  return std::nullopt;
}

/// The numbers of roles may differ between two programs, but each party keeps its role.
Objection object_to_engagements(const PartyContext& running, const PartyContext& next) {
  if (Objection rebinding = find_rebinding(next)) return rebinding;
  for (const Engagement& engagement : running.member.engagements) {
    const Engagement* successor = find_named(next.member.engagements, engagement.name.text);
    if (successor == nullptr)
      return fmt::format("would leave `{}`, which takes a restart", engagement.name.text);
    for (const std::string& party : engagement.parties) {
      if (party.empty() || std::ranges::count(successor->parties, party) > 0) continue;
      return fmt::format("would lose `{}` from `{}`, which takes a restart", party,
                         engagement.name.text);
    }
  }
  return std::nullopt;
}

Objection object_to_settings(const PartyContext& running, const PartyContext& next) {
  const MessageLimits& before = running.member.limits.message;
  const MessageLimits& after = next.member.limits.message;
  if (before.bytes != after.bytes || before.depth != after.depth)
    return "would get another `message_size` or `message_depth`, which takes a restart";
  if (running.member.keeping.sync != next.member.keeping.sync)
    return "would get another `sync`, which takes a restart";
  return std::nullopt;
}

}  // namespace

std::vector<VersionRecord> line_of(const Program& program, const Membership& member) {
  std::vector<VersionRecord> line;
  line.reserve(program.versions().size());
  for (const Version& version : program.versions())
    line.push_back({version.name(), version.digest, version.role_names[member.role]});
  return line;
}

Status check_upgrade(const PartyContext& running, const PartyContext& next) {
  for (const auto object :
       {object_to_versions, object_to_agent, object_to_engagements, object_to_settings}) {
    if (const Objection objection = object(running, next))
      return Error{"bad-upgrade", fmt::format("`{}` {}", running.name(), *objection)};
  }
  return {};
}

}  // namespace reparley
