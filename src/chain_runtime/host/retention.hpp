#pragma once

#include <string>

#include "chain_runtime/host/conversations.hpp"
#include "chain_runtime/host/dispatcher.hpp"
#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// Ends the conversations that have been idle for `retain`, and forgets the journal from before.
/// An index of idleness would cost every message, so it goes through them all, a few at a time.
class Retention {
 public:
  Retention(const PartyContext& context, Conversations& conversations,
            const Dispatcher& dispatcher);

  void sweep_if_due();
  Instant next_sweep() const { return next_sweep_; }

 private:
  bool sweep_conversations(Instant idle_since);
  bool may_end(const std::string& alias, const ConversationRecord& record);
  bool has_live_commitment(const Conversation& conversation) const;
  Duration pause() const;

  const PartyContext& context_;
  Conversations& conversations_;
  const Dispatcher& dispatcher_;
  std::string last_alias_;  ///< Empty between rounds.
  Instant next_sweep_;
};

}  // namespace reparley
