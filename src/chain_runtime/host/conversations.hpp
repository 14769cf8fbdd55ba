#pragma once

#include <string>

#include "chain_runtime/codec/codec.hpp"
#include "chain_runtime/edges/edge.hpp"
#include "chain_runtime/engine/state.hpp"
#include "chain_runtime/host/party_context.hpp"

namespace reparley {

struct Conversation {
  const Engagement* engagement = nullptr;
  std::string name;
  std::string alias;  ///< What the agent calls it. Settled when it is first saved.
  VersionId version = 0;
  ConversationState state;  ///< Not used for "", whose state is its engagement's.
  bool stored = false;

  bool is_setup() const { return name.empty(); }
};

/// Finds conversations in the store, and keeps none in memory.
class Conversations {
 public:
  Conversations(const PartyContext& context, const Codec& codec);

  /// The one that an agent means, which may be new. Fails with `engagement-needed`,
  /// `unknown-engagement` or `limit`.
  Result<Conversation> meant_by(const Submission& submission) const;

  /// The stored one, or else a new one in `version`.
  Conversation find(const Engagement& engagement, const std::string& name, VersionId version) const;

  void save(Conversation& conversation) const;

  /// Fails with `unknown-engagement` unless the party is in it.
  Result<const Engagement*> engagement_called(const std::string& name) const;

 private:
  Conversation restored(const Engagement& engagement, const ConversationRecord& record) const;
  std::string free_alias(const Conversation& conversation) const;

  const PartyContext& context_;
  const Codec& codec_;
};

/// For what was decoded from the store, and so can fail only if that is damaged.
template <class T>
T intact(Result<T> decoded) {
  if (!decoded) throw DamagedStore(decoded.error().message);
  return *std::move(decoded);
}

}  // namespace reparley
