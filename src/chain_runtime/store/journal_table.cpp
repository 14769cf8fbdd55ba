#include "chain_runtime/store/journal_table.hpp"

#include <algorithm>
#include <utility>

namespace reparley {

void JournalTable::load() {
  last_entry_ = database_.first("SELECT last_entry FROM party", {}, &ResultRow::number).value_or(0);
}

std::uint64_t JournalTable::number_of(const Label& label) {
  const auto& [kind, engagement, version, type, sender, receiver, peer] = label;
  const Database::Cells cells{kind, engagement, version, type, sender, receiver, peer};
  database_.run("INSERT OR IGNORE INTO labels VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", cells);
  return *database_.first(
      "SELECT id FROM labels WHERE (kind, engagement, version, type, sender, receiver, peer) = "
      "(?, ?, ?, ?, ?, ?, ?)",
      cells, &ResultRow::number);
}

std::uint64_t JournalTable::record(std::uint64_t label, std::uint64_t cause,
                                   std::optional<std::string_view> conversation,
                                   std::uint64_t seq) {
  last_entry_ = std::max(last_entry_, cause) + 1;
  entries_.add_list(last_entry_, label, cause, conversation, seq);
  return last_entry_;
}

void JournalTable::record_commitment(std::uint64_t label, std::string_view conversation,
                                     std::optional<Instant> due) {
  commitments_.add_list(last_entry_, label, conversation,
                        due ? std::optional(due->time_since_epoch().count()) : std::nullopt);
}

bool JournalTable::prune_before(Instant time) {
  // Pages are in the order of their times, so no index is needed to find the oldest.
  return database_.run(
             "DELETE FROM journal_pages WHERE time < ? AND rowid IN "
             "(SELECT rowid FROM journal_pages ORDER BY rowid LIMIT 256)",
             {time}) > 0;
}

void JournalTable::write(LogRow& row) {
  row.last_entry = last_entry_;
  row.journal = entries_.take();
  row.ledger = commitments_.take();
  replay(row);
}

void JournalTable::replay(const LogRow& row) {
  last_entry_ = row.last_entry;
  unfolded_.push_back({row.time, row.journal, row.ledger});
}

void JournalTable::fold() {
  for (const auto& [time, entries, commitments] : std::exchange(unfolded_, {})) {
    if (entries.text() != "[]")
      database_.run("INSERT INTO journal_pages VALUES (?, ?)", {time, entries});
    if (commitments.text() != "[]")
      database_.run("INSERT INTO ledger_pages VALUES (?, ?)", {time, commitments});
  }
  database_.run("UPDATE party SET last_entry = ?", {last_entry_});
}

}  // namespace reparley
