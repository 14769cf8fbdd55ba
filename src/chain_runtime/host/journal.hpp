#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "chain_runtime/engine/event.hpp"
#include "chain_runtime/host/conversations.hpp"
#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// The name of an event's message, commitment, timer or slot.
std::string subject_of(const Event& event);

/// Numbers and records what a party does, without the bodies.
class Journal {
 public:
  explicit Journal(const PartyContext& context);

  /// An entry that is not yet recorded, from and to this party's own role.
  JournalEntry draft(std::string_view kind, std::string type) const;
  JournalEntry draft(std::string_view kind, std::string type,
                     const Conversation& conversation) const;

  /// The same, from the message's sender to its receiver.
  JournalEntry draft(std::string_view kind, const MessageRule& message,
                     const Conversation& conversation) const;

  /// Gives the entry its time and its number, which is above `cause`, and returns that.
  std::uint64_t record(JournalEntry entry);

  void record(const CommitmentChange& change, const Conversation& conversation);

  /// The number that the next entry gets, if its cause is one of this party's.
  std::uint64_t next_entry() const { return last_entry_ + 1; }

 private:
  JournalEntry draft(std::string_view kind, std::string type, VersionId version) const;

  const PartyContext& context_;
  std::uint64_t last_entry_;
};

}  // namespace reparley
