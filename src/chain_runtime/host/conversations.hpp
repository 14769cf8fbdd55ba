#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "chain_runtime/codec/state_memo.hpp"
#include "chain_runtime/edges/edge.hpp"
#include "chain_runtime/host/conversation.hpp"
#include "chain_runtime/host/party_context.hpp"
#include "chain_runtime/host/rollout.hpp"

namespace reparley {

/// Finds conversations in the store, and gives each an alias that no other has.
class Conversations {
 public:
  Conversations(const PartyContext& context, const Codec& codec, const Rollout& rollout);

  /// The one that an agent means, which may be new. Fails with `engagement-needed`,
  /// `unknown-engagement` or `limit`.
  Result<Conversation> meant_by(const Submission& submission);

  /// The stored one, or else a new one in `version`.
  Conversation find(const Engagement& engagement, const std::string& name, VersionId version);

  Conversation restored(const Engagement& engagement, const std::string& alias,
                        const ConversationRecord& record);

  void save(Conversation& conversation);

  /// Fails with `unknown-engagement` unless the party is in it.
  Result<const Engagement*> engagement_called(const std::string& name) const;

 private:
  Result<const Engagement*> engagement_to_open(const Submission& submission) const;

  const PartyContext& context_;
  const Rollout& rollout_;
  StateMemo states_;
  std::unordered_map<std::string_view, const Engagement*> engagements_;
  std::unordered_map<std::string_view, VersionId> versions_;
};

}  // namespace reparley
