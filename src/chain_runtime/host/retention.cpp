#include "chain_runtime/host/retention.hpp"

#include <algorithm>

namespace reparley {
namespace {

constexpr std::size_t conversations_per_sweep = 512;
constexpr Duration pause_within_round(20);

}  // namespace

Retention::Retention(const PartyContext& context, Conversations& conversations,
                     const Dispatcher& dispatcher)
    : context_(context),
      conversations_(conversations),
      dispatcher_(dispatcher),
      next_sweep_(context.now() + std::min<Duration>(pause(), std::chrono::minutes(1))) {}

Duration Retention::pause() const {
  return std::clamp<Duration>(context_.member.keeping.retain / 4, std::chrono::seconds(1),
                              std::chrono::hours(1));
}

void Retention::sweep_if_due() {
  const Instant now = context_.now();
  if (now < next_sweep_) return;
  const Instant idle_since = now - context_.member.keeping.retain;
  const bool more =
      context_.store.journal().prune_before(idle_since) || sweep_conversations(idle_since);
  next_sweep_ = now + (more ? pause_within_round : pause());
}

/// False at the end of a round.
bool Retention::sweep_conversations(Instant idle_since) {
  ConversationTable& table = context_.store.conversations();
  const auto rows = table.folded_after(last_alias_, conversations_per_sweep);
  for (const auto& [alias, folded] : rows) {
    if (!folded.state || folded.changed > idle_since) continue;
    ConversationRecord record = *table.find(alias);
    if (!record.state || record.changed > idle_since || !may_end(alias, record)) continue;
    // A timer stays in the store after what it was for has come to pass.
    context_.store.waiting().drop_timers(record.engagement, record.name);
    record.state.reset();
    table.save(alias, std::move(record));
  }
  last_alias_ = rows.size() == conversations_per_sweep ? rows.back().first : "";
  return !last_alias_.empty();
}

bool Retention::may_end(const std::string& alias, const ConversationRecord& record) {
  const auto engagement = conversations_.engagement_called(record.engagement);
  if (!engagement) return false;
  const Conversation conversation = conversations_.restored(**engagement, alias, record);
  WaitingTable& waiting = context_.store.waiting();
  return conversation.state.kept.empty() && conversation.state.timers.empty() &&
         !has_live_commitment(conversation) &&
         !waiting.has_open_call(record.engagement, record.name) &&
         !waiting.first_set_aside(record.engagement, record.name);
}

/// One of the party's own. One that "" has made, and this conversation has left as it was, is the
/// engagement's and does not count.
bool Retention::has_live_commitment(const Conversation& conversation) const {
  const Facts& setup = dispatcher_.setup_facts(*conversation.engagement);
  const Facts known = merged(conversation.state.known, setup);
  const auto binds = [&](const CommitmentRule& commitment) {
    const RoleId role = context_.member.role;
    const CommitmentState state = commitment.state_in(known);
    return is_live(state) && state != commitment.state_in(setup) &&
           (std::ranges::binary_search(commitment.debtors, role) ||
            std::ranges::binary_search(commitment.creditors, role));
  };
  for (VersionId id = context_.top(); id <= conversation.version; ++id) {
    if (std::ranges::any_of(context_.program.version(id).commitments, binds)) return true;
  }
  return false;
}

}  // namespace reparley
