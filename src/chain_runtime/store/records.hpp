#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/codec/parcel.hpp"
#include "support/duration.hpp"
#include "support/json.hpp"
#include "support/result.hpp"

/// The rows of a state file. They hold names and JSON, and so need no program to be read.
namespace reparley {

/// The link to a party's own agent is kept under this name, which no party has.
inline const std::string agent_peer;

struct VersionRecord {
  std::string name;
  std::string digest;
  std::string role;  ///< The party's, as this version calls it; empty if it lacks the role.
};

/// Which versions an engagement has here, each by its place in the line.
struct EngagementRecord {
  std::uint32_t joined = 0;             ///< The party's newest when it joined.
  std::optional<std::uint32_t> shared;  ///< The newest that all of its parties are known to have.
  std::uint32_t current = 0;            ///< That of its new conversations.

  bool operator==(const EngagementRecord&) const = default;
};

/// A role of an engagement, as the first version that has it calls it.
struct RoleRecord {
  std::string engagement;
  std::string version;
  std::string role;
};

/// What two parties of an engagement have last told each other.
struct ReadinessRecord {
  std::optional<Json> heard;
  std::optional<Json> told;
};

struct ConversationRecord {
  std::string engagement;
  std::string name;
  std::string version;
  Instant changed;
  std::optional<Json> state;  ///< Empty for a tombstone.
};

struct LinkRecord {
  std::optional<std::string> peer_store;
  std::uint64_t queued = 0;
  Cursor acked;     ///< The last item that the peer is known to have stored.
  Cursor received;  ///< The last item of the peer's that this party has stored.
  std::optional<Error> halted;
};

/// An event that is set aside, or whose time has not come.
struct WaitingEvent {
  std::uint64_t id = 0;
  std::string engagement;
  std::string conversation;
  Json event;
};

/// An event that waits for an external procedure's answer.
struct CallingEvent {
  WaitingEvent waiting;
  Json progress;
};

namespace entry_kind {
inline constexpr std::string_view send = "send";        ///< The agent's message came in.
inline constexpr std::string_view arrival = "arrival";  ///< An envelope came in.
inline constexpr std::string_view init = "init";
inline constexpr std::string_view deadline = "deadline";
inline constexpr std::string_view timeout = "timeout";
inline constexpr std::string_view expiry = "expiry";
inline constexpr std::string_view retry = "retry";      ///< A dead letter came in again.
inline constexpr std::string_view wire = "wire";        ///< An envelope was queued.
inline constexpr std::string_view deliver = "deliver";  ///< A message for the agent was queued.
inline constexpr std::string_view dead = "dead";
}  // namespace entry_kind

/// What many entries of the journal, or of the ledger, have in common. For the ledger, `kind` is a
/// state, `type` a commitment, and `sender` and `receiver` are JSON lists of debtors and creditors.
struct Label {
  std::string_view kind;
  std::string engagement;  ///< Empty for a frame that was refused before that was known.
  std::string version;
  std::string type;
  std::string sender;
  std::string receiver;
  std::string peer;
};

struct JournalEntry {
  /// A Lamport clock: higher than that of every entry, at any party, that led to this one.
  std::uint64_t entry = 0;
  Instant time;
  std::string kind;
  std::uint64_t cause = 0;  ///< An entry of this party's; for an arrival, the peer's `wire` entry.
  std::optional<std::string> engagement;    ///< Both are empty for a frame that was refused
  std::optional<std::string> conversation;  ///< before its conversation was known.
  std::string version;
  std::string type;
  std::string sender;  ///< Like `receiver`, a role as `version` calls it.
  std::string receiver;
  std::string peer;       ///< The party at the other end of the link.
  std::uint64_t seq = 0;  ///< Of what was queued.
};

struct CommitmentEvent {
  std::uint64_t entry = 0;  ///< The last in the journal at the time.
  Instant time;
  std::string engagement;
  std::string conversation;
  std::string version;
  std::string commitment;
  Json debtors;  ///< Like `creditors`, a list of roles.
  Json creditors;
  std::string state;
  std::optional<Instant> due;  ///< When it is violated, if this event has started the time.
};

}  // namespace reparley
