#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/codec/codec.hpp"
#include "chain_runtime/edges/edge.hpp"
#include "chain_runtime/host/conversations.hpp"
#include "chain_runtime/host/journal.hpp"
#include "chain_runtime/host/outbox.hpp"
#include "chain_runtime/host/progress.hpp"

namespace reparley {

/// Stores what comes of an event where it belongs: in an outbox, a timer or a dead letter.
class Courier {
 public:
  Courier(const PartyContext& context, const Codec& codec, Journal& journal, Outboxes& outboxes);

  /// Fails with `no-party` if the outcome is for a role that the engagement does not bind.
  Status can_post(const Outcome& outcome, const Conversation& conversation) const;

  /// `cause` is the event's entry in the journal.
  void post(const Outcome& outcome, const Conversation& conversation, std::uint64_t cause);

  /// Keeps the event with the calls that it has made, and tells the agent at `origin`.
  void bury(const Event& event, const Progress& progress, const DeadLetter& letter,
            const Origin& origin, const Conversation& conversation, std::uint64_t cause);

  /// Keeps what never reached the chain, and tells the agent.
  void bury(const Submission& submission, const Error& error);

  /// Tells the agent of a dead letter that it caused.
  void report(const Notice& notice, const Conversation& conversation);

  /// Whether a link of the engagement holds as much as the limit allows.
  bool is_congested(const Engagement& engagement) const;

  /// Since this party started.
  std::size_t dead_letters() const { return dead_letters_; }

 private:
  void send(const Envelope& envelope, const Conversation& conversation, std::uint64_t cause);
  void deliver(const Delivery& delivery, const Conversation& conversation, std::uint64_t cause);
  void bury(const Held& expired, const Conversation& conversation, std::uint64_t cause);
  void keep(JournalEntry entry, const DeadLetter& letter, std::string_view content);
  void tell_origin(const Origin& origin, const Error& error, const Conversation& conversation);
  void tell_agent(const Error& error, RoleId at, const std::optional<std::string>& type,
                  const std::optional<std::string>& conversation);
  const std::string& name_for_agent(RoleId role) const;

  const PartyContext& context_;
  const Codec& codec_;
  Journal& journal_;
  Outboxes& outboxes_;
  std::size_t dead_letters_ = 0;
};

}  // namespace reparley
