#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/deployment/deployment.hpp"
#include "chain_runtime/store/conversation_table.hpp"
#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/dead_letters.hpp"
#include "chain_runtime/store/journal_table.hpp"
#include "chain_runtime/store/link_table.hpp"
#include "chain_runtime/store/records.hpp"
#include "chain_runtime/store/releases.hpp"
#include "chain_runtime/store/waiting_table.hpp"
#include "support/result.hpp"

namespace reparley {

/// All that a party must not forget, in one SQLite file that only it writes.
///
/// Conversations, links and the journal change with every message. A commit writes all such changes
/// as one row of the table `log`, and keeps them in memory. From time to time they are *folded*
/// into their own tables, and the log is emptied. After a crash the log is read back into memory.
class Store {
 public:
  /// Sets an empty database up under the id `fresh_id`. Any other must be this party's: else
  /// `state-mismatch`, or `state-lost` if it was last left with changes that were only in memory.
  static Result<std::unique_ptr<Store>> open(Database database, const std::string& party, Sync sync,
                                             const std::string& fresh_id);

  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const std::string& id() const { return id_; }
  const std::string& path() const { return database_.path(); }

  /// When this succeeds, the work is as safe as `Sync` promises. When it fails, all of it is
  /// undone, in memory too.
  Status transact(Instant now, const std::function<void()>& work);

  /// Folds everything. It is the last thing to call.
  Status close(Instant now);

  /// When a `transact` with no work has something to do, if it calls `tidy`.
  std::optional<Instant> next_tidying() const;

  // All the rest belongs inside the work of `transact`.

  /// Has this transaction write what could wait and has waited enough, and fold if that is due.
  void tidy() { tidying_ = true; }

  /// Has this transaction write even what could wait.
  void hurry() { hurrying_ = true; }

  /// Work that can be left for the next transaction should be, since this one's row is large.
  bool has_enough_to_commit() const;

  ConversationTable& conversations() { return tables_->conversations; }
  LinkTable& links() { return tables_->links; }
  JournalTable& journal() { return tables_->journal; }
  WaitingTable& waiting() { return tables_->waiting; }
  DeadLetters dead_letters() { return DeadLetters(database_); }
  Releases releases() { return Releases(database_); }

  bool has_engagements();
  std::optional<EngagementRecord> engagement(const std::string& name);
  void save(const std::string& engagement, const EngagementRecord& record);
  std::optional<Json> engagement_state(const std::string& engagement);
  void save_engagement_state(const std::string& engagement, const Json& state);

  std::optional<std::string> player_of(const RoleRecord& role);

  /// Does nothing if the role has a player.
  void save_player(const RoleRecord& role, const std::string& party);

  ReadinessRecord readiness(const std::string& engagement, const std::string& peer);
  void save(const std::string& engagement, const std::string& peer, const ReadinessRecord& record);

  std::optional<Json> row(const std::string& engagement, std::string_view table,
                          const std::string& key);
  std::size_t count_rows(const std::string& engagement);

  /// With no value, removes the row.
  void save_row(const std::string& engagement, std::string_view table, const std::string& key,
                const std::optional<Json>& value);

  /// Counts can wait, so that a stranger cannot make the party write.
  void count_refusal(const std::string& code) { ++refusals_[code]; }

 private:
  /// Those that keep something in memory.
  struct Tables {
    explicit Tables(Database& database)
        : conversations(database), links(database), journal(database), waiting(database) {}

    ConversationTable conversations;
    LinkTable links;
    JournalTable journal;
    WaitingTable waiting;
    std::size_t log_bytes = 0;
    std::optional<Instant> unlogged_since;
    std::optional<Instant> unfolded_since;
  };

  Store(Database database, Sync sync) : database_(std::move(database)), sync_(sync) {}

  Status adopt(const std::string& party);
  void load(Instant now);
  void commit(Instant now);
  bool must_fold(Instant now) const;
  void append_to_log(Instant now);
  void fold(Instant now);
  void save_refusals();

  Database database_;
  Sync sync_;
  std::string id_;
  std::optional<Tables> tables_;  ///< Empty until they are loaded, and again after a failure.
  std::map<std::string, std::uint64_t> refusals_;
  bool tidying_ = false;
  bool hurrying_ = false;
  bool lost_ = false;
};

}  // namespace reparley
