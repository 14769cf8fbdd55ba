#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/log_row.hpp"
#include "chain_runtime/store/records.hpp"

namespace reparley {

/// A party's conversations, by what its agent calls them. Those in recent use are in memory.
class ConversationTable {
 public:
  using Row = std::pair<std::string, ConversationRecord>;

  explicit ConversationTable(Database& database) : database_(database) {}

  /// Null if there is none. Good until the transaction ends.
  const ConversationRecord* find(const std::string& alias);
  void save(const std::string& alias, ConversationRecord record);

  /// The next few after `alias`, as they were at the last fold.
  std::vector<Row> folded_after(const std::string& alias, std::size_t count);

  bool has_unlogged() const { return !unlogged_.empty(); }
  std::size_t unlogged_bytes() const { return unlogged_bytes_; }
  bool is_crowded() const;
  void write(LogRow& row);
  void replay(const LogRow& row);
  void fold();

 private:
  struct Slot {
    ConversationRecord record;
    std::size_t bytes = 0;
    bool unlogged = false;
    bool unfolded = false;
  };

  using Cache = std::unordered_map<std::string, Slot>;

  Cache::value_type& remember(const std::string& alias, ConversationRecord record);
  void note_unfolded(Cache::value_type& entry);

  Database& database_;
  Cache cache_;
  std::size_t bytes_ = 0;
  std::size_t unlogged_bytes_ = 0;
  std::vector<Cache::value_type*> unlogged_;
  std::vector<Cache::value_type*> unfolded_;
};

}  // namespace reparley
