#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/log_row.hpp"
#include "chain_runtime/store/records.hpp"
#include "support/json_builder.hpp"

namespace reparley {

/// The journal and the ledger. Each gets one page of short entries for a commit, where a row for
/// each entry would cost more than all the rest of a message's way.
class JournalTable {
 public:
  explicit JournalTable(Database& database) : database_(database) {}

  /// Reads what is folded. It comes before anything else.
  void load();

  std::uint64_t number_of(const Label& label);
  std::uint64_t last_entry() const { return last_entry_; }

  /// Gives the entry's number, which is above `cause`.
  std::uint64_t record(std::uint64_t label, std::uint64_t cause,
                       std::optional<std::string_view> conversation, std::uint64_t seq);
  void record_commitment(std::uint64_t label, std::string_view conversation,
                         std::optional<Instant> due);

  /// Removes a few of the journal's pages that are older. False if there were none.
  bool prune_before(Instant time);

  bool has_unlogged() const { return !entries_.empty() || !commitments_.empty(); }
  void write(LogRow& row);
  void replay(const LogRow& row);
  void fold();

 private:
  struct Page {
    Instant time;
    Json entries;
    Json commitments;
  };

  Database& database_;
  std::uint64_t last_entry_ = 0;
  ListBuilder entries_;
  ListBuilder commitments_;
  std::vector<Page> unfolded_;
};

}  // namespace reparley
