#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/log_row.hpp"
#include "chain_runtime/store/records.hpp"

namespace reparley {

/// Where a party's links and its agent's streams stand, and what is queued on each link. A parcel
/// that is acknowledged before the next fold never reaches the table `outbox`.
class LinkTable {
 public:
  explicit LinkTable(Database& database) : database_(database) {}

  /// Reads what is folded. It comes before anything else.
  void load();

  /// Starts a record for a peer that has none.
  const LinkRecord& link(const std::string& peer);
  std::vector<std::string> peers_with_queues() const;

  void save_received(const std::string& peer, const std::string& peer_store, const Cursor& cursor);
  void queue(const std::string& peer, Parcel parcel);

  /// Forgets the items up to and including `acked`. Nothing is lost if this is, so it waits for a
  /// commit that something else asks for. So does `save_halt`.
  void retire(const std::string& peer, const Cursor& acked);
  void save_halt(const std::string& peer, const std::optional<Error>& reason);

  std::optional<std::string> mark_of(const std::string& peer, std::uint64_t seq);

  /// From the parcel that holds the item after `seq`, until they hold `count` items or `bytes`.
  std::vector<Parcel> queued_after(const std::string& peer, std::uint64_t seq, std::size_t count,
                                   std::size_t bytes);

  /// How far an agent's stream has been taken in; 0 for a new one.
  std::uint64_t stream_position(const std::string& stream);
  void save_stream_position(const std::string& stream, std::uint64_t seq);

  bool has_unlogged() const { return !unlogged_.empty() || !unlogged_streams_.empty(); }
  bool must_be_logged() const { return urgent_; }
  std::size_t unlogged_bytes() const { return unlogged_bytes_; }
  bool is_crowded() const;
  void write(LogRow& row, bool with_parcels);
  void replay(const LogRow& row);
  void fold();

 private:
  struct Queue {
    LinkRecord record;
    std::deque<Parcel> recent;  ///< The last ones, and among them all that are not folded.
    std::uint64_t folded = 0;   ///< The last item that is folded.
    std::uint64_t logged = 0;   ///< The last item that is in the log, or folded.
    bool unfolded = false;
  };

  Queue& change(const std::string& peer);
  void drop_acknowledged(Queue& queue);
  void fold(const std::string& peer, Queue& queue);

  Database& database_;
  std::map<std::string, Queue> queues_;
  std::set<std::string> unlogged_;
  std::map<std::string, std::uint64_t> streams_;  ///< Those that have moved since the last fold.
  std::set<std::string> unlogged_streams_;
  std::size_t recent_bytes_ = 0;
  std::size_t unlogged_bytes_ = 0;
  bool urgent_ = false;
};

}  // namespace reparley
