#pragma once

#include <optional>

#include "chain_runtime/engine/event.hpp"
#include "chain_runtime/engine/program.hpp"
#include "chain_runtime/engine/state.hpp"
#include "protocols/environment.hpp"

namespace reparley {

/// Which chain of a program: whose, and between which two versions.
struct Seat {
  RoleId role = 0;
  std::optional<VersionId> speaks;  ///< Empty for a party with no agent. At most `wire`.
  VersionId wire = 0;

  /// For the verifier, whose agents speak their version and no more: the chain runs the reactions
  /// that the real agent has taken over, and none that it has left to the chain.
  bool stands_in_for_agent = false;
};

/// One party's chain, as a function from an event and a state to an outcome. It has no socket,
/// file or clock, and keeps nothing between calls.
///
/// A driver owes it two things, for each engagement:
/// - It gives `Init` to the conversation "" while `needs_init`, at the start and after every event
///   there that succeeded. After a dead `Init` it does not try again at once.
/// - Until `is_ready`, it sets the events of other conversations aside, in order.
class Engine {
 public:
  Engine(const Program& program, Seat seat, MessageLimits limits = {});

  const Program& program() const { return *program_; }
  const Seat& seat() const { return seat_; }
  const MessageLimits& limits() const { return limits_; }

  bool needs_init(const EngagementState& engagement) const;
  bool is_ready(const EngagementState& engagement) const;

  /// All or nothing: a dead letter leaves both states as they were. For the conversation "", pass
  /// `engagement.setup`; only then does `engagement` change. No secret is in a dead letter's text,
  /// or in a line that is given to `world.log`.
  Result<Outcome, DeadLetter> handle(const Event& event, EngagementState& engagement,
                                     ConversationState& conversation, Environment& world) const;

  /// Whom to tell if `event` ends as a dead letter: the origin of an envelope, else this party.
  Origin origin_of(const Event& event) const;

 private:
  Result<Outcome, DeadLetter> handle_alone(const Event& event, EngagementState& engagement,
                                           ConversationState& conversation,
                                           Environment& environment) const;
  Result<Outcome, DeadLetter> answer_for_agent(Outcome outcome, std::uint32_t hops,
                                               EngagementState& engagement,
                                               ConversationState& conversation,
                                               Environment& environment) const;

  const Program* program_;
  Seat seat_;
  MessageLimits limits_;
};

}  // namespace reparley
