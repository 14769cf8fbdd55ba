#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "chain_runtime/codec/codec.hpp"
#include "chain_runtime/engine/engine.hpp"
#include "chain_runtime/host/conversations.hpp"
#include "chain_runtime/host/courier.hpp"
#include "chain_runtime/host/journal.hpp"
#include "chain_runtime/host/tables.hpp"

namespace reparley {

/// Drives the engine. It gives each event to the chain of its conversation's version, starts
/// `init`, and sets aside what comes before `init` is through.
class Dispatcher {
 public:
  Dispatcher(const PartyContext& context, const Codec& codec, const Conversations& conversations,
             Journal& journal, Courier& courier);

  /// Does what a new engagement or a new migration calls for.
  void start();

  /// `entry` is the event's in the journal.
  void dispatch(const Event& event, Conversation conversation, std::uint64_t entry);

  void fire_timers();

  std::size_t events_set_aside(const Engagement& engagement) const;

 private:
  struct Standing {
    EngagementState state;
    std::size_t set_aside = 0;
  };

  bool must_wait(const Conversation& conversation) const;
  bool handle(const Event& event, Conversation& conversation, std::uint64_t entry);
  Result<Outcome, DeadLetter> run_chain(const Event& event, Conversation& conversation);
  Origin origin_of(const Event& event, const Conversation& conversation) const;
  void advance_setup(const Engagement& engagement);
  void release_set_aside(const Engagement& engagement);

  const PartyContext& context_;
  const Codec& codec_;
  const Conversations& conversations_;
  Journal& journal_;
  Courier& courier_;
  Tables tables_;
  std::vector<std::optional<Engine>> engines_;  ///< By version; none older than the agent's.
  std::map<const Engagement*, Standing> standings_;
};

}  // namespace reparley
