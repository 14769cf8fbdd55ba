#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "chain_runtime/engine/rules.hpp"
#include "protocols/chain.hpp"
#include "protocols/facts.hpp"
#include "protocols/payload.hpp"
#include "support/result.hpp"

/// What goes into the engine, and what comes out.
namespace reparley {

/// What set a message off: an agent's message, or `init`.
struct Origin {
  RoleId role = 0;
  const MessageRule* message = nullptr;  ///< As the agent knows it. Null for `init`.
  std::uint64_t serial = 0;              ///< The driver's number for it, distinct in its party.

  bool operator==(const Origin&) const = default;
};

/// A message between two chains.
struct Envelope {
  const MessageRule* message = nullptr;  ///< Gives the version, the sender and the receiver.
  Payload payload;
  Facts facts;  ///< Its causal past, with its own meanings.

  /// The messages of older versions that it stands for, whose meanings are in `facts`. By `id`.
  std::vector<const MessageRule*> stands_for;

  Origin origin;
  std::uint32_t hops = 0;  ///< 1 for a message that the origin's own chain sent.

  bool operator==(const Envelope&) const = default;
};

/// The agent sends a message. Its type is still as the agent wrote it.
struct AgentMessage {
  std::string type;
  Payload payload;
  std::uint64_t serial = 0;

  bool operator==(const AgentMessage&) const = default;
};

/// `init` arrives, for the next migration that has not had it.
struct Init {
  std::uint64_t serial = 0;

  bool operator==(const Init&) const = default;
};

/// The time that a commitment allowed is over.
struct Deadline {
  const CommitmentRule* commitment = nullptr;

  bool operator==(const Deadline&) const = default;
};

/// A timer of the chain's own is due. One that has been stopped since does nothing.
struct Timeout {
  std::string timer;

  bool operator==(const Timeout&) const = default;
};

/// A message in this slot may have been kept for as long as it can.
struct Expiry {
  std::string slot;

  bool operator==(const Expiry&) const = default;
};

using Event = std::variant<AgentMessage, Envelope, Init, Deadline, Timeout, Expiry>;

/// A message for the agent, in the version that it speaks.
struct Delivery {
  const MessageRule* message = nullptr;
  Payload payload;
  Facts facts;
  Origin origin;

  bool operator==(const Delivery&) const = default;
};

/// This chain has learnt that a commitment is in a new state.
struct CommitmentChange {
  const CommitmentRule* commitment = nullptr;
  CommitmentState state = CommitmentState::absent;
};

/// Asks for a `Deadline`, `Timeout` or `Expiry` in the same conversation. Replaces an earlier
/// request for an equal event.
struct Timer {
  Event event;
  Duration after{};
};

/// A message that the chain holds on to: kept for a join, or the one that started a timer.
struct Held {
  std::string name;  ///< Of the slot or the timer.
  std::string type;  ///< Its name where it was held.
  Payload payload;
  Facts facts;
  std::vector<const MessageRule*> stands_for;
  Origin origin;
  std::uint32_t hops = 0;
  std::optional<Instant> expires;

  bool operator==(const Held&) const = default;
};

/// A change to one of the engagement's tables. An absent value removes the row.
struct Row {
  std::string table;
  std::string key;
  std::optional<Json> value;
};

/// A message has left a version on its way down, or entered one on its way up.
struct Crossing {
  Direction direction = Direction::snd;
  const MessageRule* message = nullptr;
  std::uint64_t cases = 0;  ///< A bit for each of its conditional meanings that applies.
};

/// What an event did. A driver stores it, with the changed state, before it sends any of it.
struct Outcome {
  std::vector<Envelope> sends;
  std::vector<Delivery> deliveries;
  std::vector<CommitmentChange> changes;
  std::vector<Timer> timers;
  std::vector<Crossing> crossings;  ///< In order.
  std::vector<Row> rows;            ///< In order.

  /// Kept too long. Each is a dead letter with the code `join-expired`, though the event has
  /// passed.
  std::vector<Held> expired;

  /// The messages that have ended here by design.
  std::vector<const MessageRule*> absorbed;
};

/// Why an event did nothing. Its driver keeps the event, and tells the agent at its origin.
struct DeadLetter {
  Error error;
  Place place;  ///< The interceptor or the declaration that stopped it, if one did.
  const MessageRule* unguarded = nullptr;  ///< The message whose guard was false, if that is why.
};

}  // namespace reparley
