#include "chain_runtime/store/history.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "chain_runtime/engine/rules.hpp"
#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/schema.hpp"

namespace reparley {
namespace {

using Visit = std::function<void(const std::string& party, Database& database)>;

Status visit_each(const std::vector<StateFile>& files, const Visit& visit) {
  for (const StateFile& file : files) {
    auto database = Database::open(file.path, Database::Access::read);
    if (!database) return database.error();
    const auto contents = inspect_schema(*database);
    if (!contents) return contents.error();
    if (*contents == Contents::nothing) continue;
    if (Status read = database->transact([&] { visit(file.party, *database); }); !read) return read;
  }
  return {};
}

/// An engagement, and a conversation in it.
using ConversationKey = std::pair<std::string, std::string>;

Result<std::set<ConversationKey>> conversations_called(const std::vector<StateFile>& files,
                                                       const std::string& name) {
  std::set<ConversationKey> keys;
  const Status read = visit_each(files, [&](const std::string& /*party*/, Database& database) {
    database.for_each(
        "SELECT engagement, name FROM conversations WHERE alias = ?1 UNION "
        "SELECT engagement, conversation FROM journal WHERE conversation = ?1",
        {name}, [&](ResultRow& row) {
          const ConversationKey key{row.text(), row.text()};
          keys.insert({key, {key.first, ""}});
          return true;
        });
  });
  if (!read) return read.error();
  return keys;
}

constexpr const char* moves_query = R"sql(
SELECT entry, journal.time, kind, cause, journal.engagement, journal.conversation, version,
       journal.type, sender, receiver, peer, seq, seq > coalesce(acked, 0), code
FROM journal LEFT JOIN links USING (peer) LEFT JOIN dead_letters USING (entry)
WHERE kind NOT IN ('init', 'deadline', 'timeout', 'expiry', 'retry'))sql";

Move read_move(const std::string& party, ResultRow& row) {
  return {.entry = {row.number(), row.instant(), row.text(), row.number(), row.optional_text(),
                    row.optional_text(), row.text(), row.text(), row.text(), row.text(), row.text(),
                    row.number()},
          .party = party,
          .waiting = row.number() != 0,
          .code = row.optional_text()};
}

/// An arrival proves that its envelope crossed, also when the sender's file is not at hand.
Move as_sent(Move arrival) {
  arrival.entry.kind = entry_kind::wire;
  arrival.entry.entry = std::exchange(arrival.entry.cause, 0);
  std::swap(arrival.party, arrival.entry.peer);
  return arrival;
}

/// Parties learn at different times, so the order of their reports is not that of a life.
int stage_of(const CommitmentEvent& event) {
  if (event.state == name_of(CommitmentState::conditional)) return 0;
  return event.state == name_of(CommitmentState::detached) ? 1 : 2;
}

std::vector<LedgerLine> as_lines(const std::vector<CommitmentEvent>& events) {
  std::map<ConversationKey, std::size_t> beginnings;
  std::map<std::tuple<std::string, std::size_t, std::string, std::string>, LedgerLine> lines;
  for (const CommitmentEvent& event : events) {
    const auto beginning =
        beginnings.try_emplace({event.engagement, event.conversation}, beginnings.size()).first;
    auto& life = lines[{event.engagement, beginning->second, event.version, event.commitment}].life;
    if (std::ranges::find(life, event.state, &CommitmentEvent::state) != life.end()) continue;
    life.insert(std::ranges::upper_bound(life, stage_of(event), {}, stage_of), event);
  }
  std::vector<LedgerLine> result;
  result.reserve(lines.size());
  for (auto& [key, line] : lines) result.push_back(std::move(line));
  return result;
}

}  // namespace

Result<std::vector<Move>> read_moves(const std::vector<StateFile>& files,
                                     const std::optional<std::string>& conversation) {
  const auto wanted =
      conversation ? conversations_called(files, *conversation) : std::set<ConversationKey>{};
  if (!wanted) return wanted.error();
  std::map<std::pair<std::uint64_t, std::string>, Move> moves;
  const auto add = [&](Move move) {
    const auto& entry = move.entry;
    if (conversation &&
        !(entry.engagement && wanted->contains({*entry.engagement, *entry.conversation})))
      return;
    if (entry.kind == entry_kind::arrival) move = as_sent(std::move(move));
    Move& known = moves.try_emplace({move.entry.entry, move.party}, move).first->second;
    known.waiting = known.waiting && move.waiting;
  };
  const Status read = visit_each(files, [&](const std::string& party, Database& database) {
    database.for_each(moves_query, {}, [&](ResultRow& row) {
      add(read_move(party, row));
      return true;
    });
  });
  if (!read) return read.error();
  std::vector<Move> result;
  result.reserve(moves.size());
  for (auto& [key, move] : moves) result.push_back(std::move(move));
  return result;
}

Result<std::vector<LedgerLine>> read_ledger(const std::vector<StateFile>& files) {
  std::vector<CommitmentEvent> events;
  const Status read = visit_each(files, [&](const std::string& /*party*/, Database& database) {
    database.for_each("SELECT * FROM commitment_events", {}, [&](ResultRow& row) {
      events.push_back({row.number(), row.instant(), row.text(), row.text(), row.text(), row.text(),
                        row.json(), row.json(), row.text(), row.optional_instant()});
      return true;
    });
  });
  if (!read) return read.error();
  std::ranges::stable_sort(events, {}, &CommitmentEvent::entry);
  return as_lines(events);
}

}  // namespace reparley
