#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "chain_runtime/codec/codec.hpp"
#include "chain_runtime/engine/engine.hpp"
#include "chain_runtime/host/conversations.hpp"
#include "chain_runtime/host/courier.hpp"
#include "chain_runtime/host/journal.hpp"
#include "chain_runtime/host/progress.hpp"
#include "chain_runtime/host/tables.hpp"

namespace reparley {

/// Drives the engine. It gives each event to the chain of its conversation's version, starts
/// `init`, and sets aside what comes before `init` is through, or behind an event of the same
/// conversation that waits for an external procedure.
class Dispatcher {
 public:
  Dispatcher(const PartyContext& context, const Codec& codec, const Conversations& conversations,
             Journal& journal, Courier& courier);

  /// Does what a new engagement or a new migration calls for.
  void start();

  /// `entry` is the event's in the journal.
  void dispatch(const Event& event, Conversation conversation, std::uint64_t entry);

  void fire_timers();

  /// Runs the event again that has waited for this.
  void resume(const Answer& answer);

  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }
  bool awaits_answers() const;

  /// For `init`, for a procedure, or behind one that does.
  std::size_t events_waiting(const Engagement& engagement) const;

 private:
  struct Standing {
    EngagementState state;
    std::size_t set_aside = 0;
    std::size_t open_calls = 0;
  };

  bool must_wait(const Conversation& conversation) const;
  bool has_open_call(const Conversation& conversation) const;
  WaitingEvent as_waiting(const Event& event, Conversation& conversation,
                          std::uint64_t entry) const;
  Conversation conversation_of(const Engagement& engagement, const WaitingEvent& waiting) const;

  bool handle(const Event& event, Conversation& conversation, std::uint64_t entry,
              Progress progress);
  bool handle(const Event& event, Conversation& conversation, std::uint64_t entry);
  Result<Outcome, DeadLetter> run_chain(const Event& event, Conversation& conversation,
                                        Progress& progress);
  Origin origin_of(const Event& event, const Conversation& conversation) const;

  bool needs_init(const Engagement& engagement) const;
  void initiate(const Engagement& engagement);
  bool release(const Engagement& engagement, const WaitingEvent& waiting);
  void release_all(const Engagement& engagement);

  const PartyContext& context_;
  const Codec& codec_;
  const Conversations& conversations_;
  Journal& journal_;
  Courier& courier_;
  Tables tables_;
  std::vector<std::optional<Engine>> engines_;  ///< By version; none older than the agent's.
  std::map<const Engagement*, Standing> standings_;
  std::vector<Request> requests_;
};

}  // namespace reparley
