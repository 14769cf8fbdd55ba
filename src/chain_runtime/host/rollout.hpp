#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/codec/link_item.hpp"
#include "chain_runtime/host/courier.hpp"
#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// Decides which version each engagement runs, from what its parties tell each other.
///
/// A version comes in two phases. Once every party *has* it, its `init` may run, and nothing in it
/// is sent before, since a party that could not read an item would halt the whole link. Once every
/// party is *ready*, new conversations take it. No two parties need to switch at the same moment,
/// because each takes any version that it has.
class Rollout {
 public:
  Rollout(const PartyContext& context, Courier& courier);

  /// The version of a new conversation.
  VersionId current(const Engagement& engagement) const { return of(engagement).record.current; }

  /// The newest that all parties are known to have.
  std::optional<VersionId> shared(const Engagement& engagement) const {
    return of(engagement).record.shared;
  }

  /// The version up to which `init` should run now.
  std::optional<VersionId> goal(const Engagement& engagement) const;

  /// Keeps what `peer` has said, also of an engagement that this party has yet to be given.
  /// True if that has changed the engagement's versions.
  bool hear(const std::string& peer, const std::string& engagement, const Readiness& readiness);

  /// Notes how far `init` has come here, and tells the other parties what is new to them.
  void advance(const Engagement& engagement, VersionId initiated);

 private:
  struct Standing {
    EngagementRecord record;
    VersionId ready = 0;
    std::map<std::string, std::optional<Readiness>> peers;
  };

  const Standing& of(const Engagement& engagement) const {
    return standings_[context_.index_of(engagement)];
  }

  Standing load(const Engagement& engagement, bool founding) const;
  void decide(const Engagement& engagement, Standing& standing) const;
  std::optional<VersionId> newest_in_common(const Readiness& readiness) const;

  const PartyContext& context_;
  Courier& courier_;
  VersionId offered_;
  std::vector<Standing> standings_;
};

}  // namespace reparley
