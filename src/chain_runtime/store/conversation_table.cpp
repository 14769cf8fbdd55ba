#include "chain_runtime/store/conversation_table.hpp"

#include <algorithm>

#include "support/json_builder.hpp"

namespace reparley {
namespace {

constexpr std::size_t most_cached_bytes = std::size_t{16} * 1024 * 1024;

ConversationRecord read_conversation(ResultRow& row) {
  return {row.text(), row.text(), row.text(), row.instant(), row.optional_json()};
}

}  // namespace

const ConversationRecord* ConversationTable::find(const std::string& alias) {
  if (const auto cached = cache_.find(alias); cached != cache_.end()) return &cached->second.record;
  auto stored = database_.first(
      "SELECT engagement, name, version, changed, state FROM folded_conversations WHERE alias = ?",
      {alias}, read_conversation);
  return stored ? &remember(alias, *std::move(stored)).second.record : nullptr;
}

void ConversationTable::save(const std::string& alias, ConversationRecord record) {
  Cache::value_type& entry = remember(alias, std::move(record));
  if (!std::exchange(entry.second.unlogged, true)) unlogged_.push_back(&entry);
  unlogged_bytes_ += entry.second.bytes;
  note_unfolded(entry);
}

ConversationTable::Cache::value_type& ConversationTable::remember(const std::string& alias,
                                                                  ConversationRecord record) {
  Cache::value_type& entry = *cache_.try_emplace(alias).first;
  const std::size_t bytes =
      sizeof entry + 2 * alias.size() + (record.state ? record.state->text().size() : 0);
  bytes_ += bytes - std::exchange(entry.second.bytes, bytes);
  entry.second.record = std::move(record);
  return entry;
}

void ConversationTable::note_unfolded(Cache::value_type& entry) {
  if (!std::exchange(entry.second.unfolded, true)) unfolded_.push_back(&entry);
}

std::vector<ConversationTable::Row> ConversationTable::folded_after(const std::string& alias,
                                                                    std::size_t count) {
  return database_.all("SELECT * FROM folded_conversations WHERE alias > ? ORDER BY alias LIMIT ?",
                       {alias, count},
                       [](ResultRow& row) { return Row{row.text(), read_conversation(row)}; });
}

bool ConversationTable::is_crowded() const { return bytes_ > most_cached_bytes; }

void ConversationTable::write(LogRow& row) {
  ListBuilder conversations;
  ListBuilder states;
  std::unordered_map<const char*, std::size_t> positions;  // Equal states mostly share their text.
  for (Cache::value_type* entry : unlogged_) {
    entry->second.unlogged = false;
    const auto& [engagement, name, version, changed, state] = entry->second.record;
    std::optional<std::size_t> position;
    if (state) {
      const auto [known, is_new] = positions.try_emplace(state->text().data(), positions.size());
      if (is_new) states.add(*state);
      position = known->second;
    }
    conversations.add_list(entry->first, engagement, name, version,
                           changed.time_since_epoch().count(), position);
  }
  unlogged_.clear();
  unlogged_bytes_ = 0;
  row.conversations = conversations.take();
  row.states = states.take();
}

void ConversationTable::replay(const LogRow& row) {
  const std::vector<Json> states = row.states.elements();
  for (const Json& list : row.conversations.elements()) {
    Tuple in(list);
    const std::string alias = in.text();
    ConversationRecord record{in.text(), in.text(), in.text(), Instant(Duration(in.number()))};
    if (const auto position = in.json().as_integer()) {
      if (std::cmp_greater_equal(*position, states.size()) || *position < 0)
        throw DamagedStore("a conversation in the log has no state");
      record.state = states[*position];
    }
    note_unfolded(remember(alias, std::move(record)));
  }
}

void ConversationTable::fold() {
  // In the table's own order, so that each of its pages is read and written once.
  std::ranges::sort(unfolded_, {}, &Cache::value_type::first);
  for (Cache::value_type* entry : unfolded_) {
    const auto& [engagement, name, version, changed, state] = entry->second.record;
    database_.run("REPLACE INTO folded_conversations VALUES (?, ?, ?, ?, ?, ?)",
                  {entry->first, engagement, name, version, changed, state});
    entry->second.unlogged = entry->second.unfolded = false;
  }
  unlogged_.clear();
  unlogged_bytes_ = 0;
  unfolded_.clear();
  if (!is_crowded()) return;
  cache_.clear();
  bytes_ = 0;
}

}  // namespace reparley
