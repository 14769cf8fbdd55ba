#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/records.hpp"
#include "support/result.hpp"

namespace reparley {

/// All that a party must not forget, in one SQLite file that only it writes.
class Store {
 public:
  /// Whose file it is.
  struct Owner {
    std::string party;
    std::vector<VersionRecord> versions;
  };

  /// Sets an empty database up under the id `fresh_id`. Any other must have been made for this
  /// party, in this role, and for these versions or the first few: else `state-mismatch`.
  static Result<Store> open(Database database, const Owner& owner, const std::string& fresh_id);

  const std::string& id() const { return id_; }

  /// Every function below belongs inside `work`. When this succeeds, the work is on the disk.
  Status transact(const std::function<void()>& work) { return database_.transact(work); }

  std::optional<Json> engagement_state(const std::string& engagement);
  void save_engagement_state(const std::string& engagement, const Json& state);

  std::optional<ConversationRecord> conversation(const std::string& engagement,
                                                 const std::string& name);
  std::optional<ConversationRecord> conversation_called(const std::string& alias);
  void save(const ConversationRecord& conversation, Instant now);

  /// Starts a record for a peer that has none.
  LinkRecord link(const std::string& peer);
  void save_received(const std::string& peer, const std::string& peer_store,
                     const Cursor& received);

  void queue(const std::string& peer, const Parcel& parcel);
  std::optional<std::uint64_t> last_queued(const std::string& peer);
  std::optional<std::string> mark_of(const std::string& peer, std::uint64_t seq);
  std::vector<std::string> peers_with_queues();

  /// Stops after `count` parcels, or with the one that passes `bytes`.
  std::vector<Parcel> queued_after(const std::string& peer, std::uint64_t seq, std::size_t count,
                                   std::size_t bytes);

  /// Forgets the items up to and including `acked`.
  void retire(const std::string& peer, const Cursor& acked);

  /// How far an agent's stream has been taken in; 0 for a new one.
  std::uint64_t stream_position(const std::string& stream);
  void save_stream_position(const std::string& stream, std::uint64_t seq);

  /// Its `id` is its entry in the journal.
  void set_aside(const WaitingEvent& event);
  std::optional<WaitingEvent> next_set_aside(const std::string& engagement, std::uint64_t after);
  std::optional<WaitingEvent> first_set_aside(const std::string& engagement,
                                              const std::string& conversation);
  void remove_set_aside(std::uint64_t id);
  std::size_t count_set_aside(const std::string& engagement);

  /// A conversation has at most one call open. `id` is its idempotency key.
  void open_call(const std::string& id, const CallingEvent& event);
  std::optional<CallingEvent> close_call(const std::string& id);
  bool has_open_call(const std::string& engagement, const std::string& conversation);

  /// The `progress` of each, oldest first.
  std::vector<Json> open_calls(const std::string& engagement);

  /// Replaces a timer for the same event in the same conversation.
  void set_timer(const WaitingEvent& event, Instant due);
  bool has_timer(const WaitingEvent& event);
  std::optional<WaitingEvent> take_due_timer(Instant now);
  std::optional<Instant> next_timer();

  std::optional<Json> row(const std::string& engagement, std::string_view table,
                          const std::string& key);
  std::size_t count_rows(const std::string& engagement);

  /// With no value, removes the row.
  void save_row(const std::string& engagement, std::string_view table, const std::string& key,
                const std::optional<Json>& value);

  std::uint64_t last_entry();
  void record(const JournalEntry& entry);
  void record(const CommitmentEvent& event);
  void keep_dead_letter(std::uint64_t entry, const Error& error, std::string_view content);

 private:
  explicit Store(Database database) : database_(std::move(database)) {}

  Status adopt(const Owner& owner);

  Database database_;
  std::string id_;
};

}  // namespace reparley
