#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/edges/edge.hpp"
#include "chain_runtime/host/admission.hpp"
#include "chain_runtime/host/agent_link.hpp"
#include "chain_runtime/host/link.hpp"
#include "chain_runtime/transport/transport.hpp"

namespace reparley {

/// What a party has done since it started.
struct Tally {
  std::uint64_t inputs = 0;  ///< Grows with everything that it takes in.
  std::size_t faults = 0;    ///< Dead letters, and links that are halted now.

  Tally& operator+=(const Tally& other) {
    inputs += other.inputs;
    faults += other.faults;
    return *this;
  }

  bool operator==(const Tally&) const = default;
};

/// What `Store::open` needs to know of a party.
Store::Owner store_owner(const Program& program, const Membership& member);

/// One party at work. It has no thread, socket or clock of its own, and never waits: whoever hosts
/// it calls `turn` when its transport or edge has news, and at `next_turn`.
class Party {
 public:
  /// Goes on where the store left off. `edge` is null if, and only if, the party has no agent.
  static Result<std::unique_ptr<Party>> start(const PartyContext& context, Transport& transport,
                                              Edge* edge);

  Party(const Party&) = delete;
  Party& operator=(const Party&) = delete;

  /// Takes in what has come, commits all of it at once, and only then sends and acknowledges.
  /// After an error its memory is ahead of its store: discard it, and start another.
  Status turn();

  /// The calls of external procedures that are stored and not yet taken, those of an earlier run
  /// too. The host owes each one answer, which the next turn takes in.
  std::vector<Request> take_requests() { return dispatcher_.take_requests(); }
  void hear(Answer answer) { answers_.push_back(std::move(answer)); }

  /// Logs and counts something that was turned away before it reached the party.
  void count_refusal(const Error& reason);

  std::optional<Instant> next_turn() const;
  bool wants_agent_input() const { return agent_ && agent_->wants_input(); }

  /// Whether all that can leave has left, and has been acknowledged or answered.
  bool is_drained() const;
  bool has_agent_connected() const { return agent_ && agent_->is_attended(); }
  Tally tally() const;

 private:
  Party(const PartyContext& context, Transport& transport, Edge* edge);

  void take_in();
  void take_frame(std::string_view bytes);
  void pass_over_frame(const std::string& reason);
  void give_out();

  PartyContext context_;
  Transport& transport_;
  Codec codec_;
  Outboxes outboxes_;
  Conversations conversations_;
  Journal journal_;
  Courier courier_;
  Dispatcher dispatcher_;
  Admission admission_;
  std::map<std::string, Link> links_;
  std::optional<AgentLink> agent_;
  std::vector<Answer> answers_;
  std::optional<Instant> next_timer_;
  std::uint64_t items_taken_ = 0;
  std::string last_complaint_;
};

}  // namespace reparley
