#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/codec/parcel.hpp"
#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// The stored items that one receiver has not acknowledged, and how far they have been sent.
class Outbox {
 public:
  /// Items are sent again after `patience`, and then ever less often.
  Outbox(const PartyContext& context, std::string peer, Duration patience);

  /// Gives the item's sequence number.
  std::uint64_t push(const Json& item);

  std::uint64_t size() const { return queued_ - acked_.seq; }
  const Cursor& acked() const { return acked_; }
  const Cursor& sent() const { return sent_; }

  /// False if a receiver that stands at `cursor` has an item that this store never queued.
  bool accounts_for(const Cursor& cursor) const;

  /// Drops the items up to `seq`. Ignores a number that is behind, or was never given out.
  void acknowledge(std::uint64_t seq);

  bool has_unsent() const;

  /// The next batch after `sent`.
  std::vector<Parcel> unsent() const;
  void note_sent(const Cursor& cursor);

  /// Counts everything as unsent, because the receiver has come back.
  void rewind();

  /// The same, if what was sent has waited too long for its acknowledgement.
  void rewind_if_overdue();
  std::optional<Instant> overdue_at() const;

 private:
  const PartyContext& context_;
  std::string peer_;
  std::string mark_;
  Cursor acked_;
  Cursor sent_;
  std::uint64_t queued_;
  Duration first_patience_;
  Duration patience_;
  Instant waiting_since_;
};

/// By peer; the agent's is under `agent_peer`.
using Outboxes = std::map<std::string, Outbox>;

}  // namespace reparley
