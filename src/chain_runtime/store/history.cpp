#include "chain_runtime/store/history.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "chain_runtime/engine/rules.hpp"
#include "chain_runtime/store/database.hpp"

namespace reparley {
namespace {

using Visit = std::function<void(const std::string& party, Database& database)>;

Status visit_each(const std::vector<StateFile>& files, const Visit& visit) {
  for (const StateFile& file : files) {
    Status read = file.read([&](Database& database) { visit(file.party, database); });
    if (!read) return read;
  }
  return {};
}

/// An engagement, and a conversation in it.
using ConversationKey = std::pair<std::string, std::string>;

/// Conversations to look for.
struct Sought {
  std::optional<std::string> name;                   ///< Without it, all.
  std::optional<std::set<std::string>> engagements;  ///< Without them, in any.

  bool admits(const std::optional<std::string>& engagement) const {
    return !engagements || (engagement && engagements->contains(*engagement));
  }

  /// What a page of the journal or the ledger holds if it has a word of them.
  std::optional<Json> needle() const {
    return name ? std::optional(Json::string(*name)) : std::nullopt;
  }
};

/// The conversations of this name, and those that some party has under this alias.
Result<std::vector<Sought>> conversations_called(const std::vector<StateFile>& files,
                                                 const std::optional<std::string>& name) {
  std::vector<Sought> sought{{name}};
  if (!name) return sought;
  std::set<ConversationKey> aliased;
  const Status read = visit_each(files, [&](const std::string& /*party*/, Database& database) {
    const auto key = database.first(
        "SELECT engagement, name FROM conversations WHERE alias = ?1 AND name <> ?1", {name},
        [](ResultRow& row) { return ConversationKey{row.text(), row.text()}; });
    if (key) aliased.insert(*key);
  });
  if (!read) return read.error();
  for (const auto& [engagement, own_name] : aliased)
    sought.push_back({own_name, std::set{engagement}});
  return sought;
}

// These two read as the views `journal` and `commitment_events` do, but a view would take every
// page apart to find one conversation. ?1 is its name, and ?2 its needle.
constexpr const char* moves_query = R"sql(
SELECT json_extract(value, '$[0]') AS number, page.time, kind, json_extract(value, '$[2]'),
       nullif(labels.engagement, ''), json_extract(value, '$[3]') AS name, version, labels.type,
       sender, receiver, labels.peer, json_extract(value, '$[4]'),
       json_extract(value, '$[4]') > coalesce(acked, 0), code, state
FROM (SELECT time, entries FROM journal_pages UNION ALL SELECT time, journal FROM log) AS page
CROSS JOIN json_each(entries) CROSS JOIN labels ON labels.id = json_extract(value, '$[1]')
LEFT JOIN links ON links.peer = labels.peer LEFT JOIN dead_letters ON entry = number
WHERE (?2 IS NULL OR instr(entries, ?2)) AND (?1 IS NULL OR name = ?1)
  AND kind NOT IN ('init', 'deadline', 'timeout', 'expiry'))sql";

constexpr const char* ledger_query = R"sql(
SELECT json_extract(value, '$[0]'), time, engagement, json_extract(value, '$[2]') AS name, version,
       labels.type, sender, receiver, kind, json_extract(value, '$[3]')
FROM (SELECT time, entries FROM ledger_pages UNION ALL SELECT time, ledger FROM log)
CROSS JOIN json_each(entries) CROSS JOIN labels ON labels.id = json_extract(value, '$[1]')
WHERE (?2 IS NULL OR instr(entries, ?2)) AND (?1 IS NULL OR name = ?1))sql";

constexpr const char* casting_query = R"sql(
SELECT engagements.name, versions.name, role, party.name FROM engagements, versions, party
UNION SELECT engagement, version, receiver, peer FROM labels WHERE kind = 'wire'
UNION SELECT engagement, version, sender, peer FROM labels WHERE kind = 'arrival')sql";

Move read_move(const std::string& party, ResultRow& row) {
  return {.entry = {row.number(), row.instant(), row.text(), row.number(), row.optional_text(),
                    row.optional_text(), row.text(), row.text(), row.text(), row.text(), row.text(),
                    row.number()},
          .party = party,
          .waiting = row.number() != 0,
          .code = row.optional_text(),
          .state = row.optional_text()};
}

/// An arrival proves that its envelope crossed, also when the sender's file is not at hand.
Move as_sent(Move arrival) {
  arrival.entry.kind = entry_kind::wire;
  arrival.entry.entry = std::exchange(arrival.entry.cause, 0);
  std::swap(arrival.party, arrival.entry.peer);
  return arrival;
}

constexpr int last_stage = 2;

/// Parties learn at different times, so the order of their reports is not that of a life.
int stage_of(const CommitmentEvent& event) {
  if (event.state == name_of(CommitmentState::conditional)) return 0;
  return event.state == name_of(CommitmentState::detached) ? 1 : last_stage;
}

/// Only time orders two endings: parties that have not heard of each other's number them apart.
std::pair<int, Instant> place_in_life(const CommitmentEvent& event) {
  return {stage_of(event), event.time};
}

void add_report(std::vector<CommitmentEvent>& life, const CommitmentEvent& event) {
  const auto known = std::ranges::find(life, event.state, &CommitmentEvent::state);
  if (known != life.end()) {
    if (known->time <= event.time) return;
    life.erase(known);
  }
  life.insert(std::ranges::upper_bound(life, place_in_life(event), {}, place_in_life), event);
}

std::vector<LedgerLine> as_lines(const std::vector<CommitmentEvent>& events) {
  std::map<ConversationKey, std::size_t> beginnings;
  std::map<std::tuple<std::string, std::size_t, std::string, std::string>, LedgerLine> lines;
  for (const CommitmentEvent& event : events) {
    const auto beginning =
        beginnings.try_emplace({event.engagement, event.conversation}, beginnings.size()).first;
    auto& [life, due] =
        lines[{event.engagement, beginning->second, event.version, event.commitment}];
    due = std::max(due, event.due);
    add_report(life, event);
  }
  std::vector<LedgerLine> result;
  result.reserve(lines.size());
  for (auto& [key, line] : lines) result.push_back(std::move(line));
  return result;
}

/// By entry and party, which is a causal order.
using OrderedMoves = std::map<std::pair<std::uint64_t, std::string>, Move>;

Status add_moves(const std::vector<StateFile>& files, const Sought& sought, OrderedMoves& moves) {
  return visit_each(files, [&](const std::string& party, Database& database) {
    database.for_each(moves_query, {sought.name, sought.needle()}, [&](ResultRow& row) {
      Move move = read_move(party, row);
      if (!sought.admits(move.entry.engagement)) return true;
      if (move.entry.kind == entry_kind::arrival) move = as_sent(std::move(move));
      Move& known = moves.try_emplace({move.entry.entry, move.party}, move).first->second;
      known.waiting = known.waiting && move.waiting;
      return true;
    });
  });
}

Status add_commitment_events(const std::vector<StateFile>& files, const Sought& sought,
                             std::vector<CommitmentEvent>& events) {
  return visit_each(files, [&](const std::string& /*party*/, Database& database) {
    database.for_each(ledger_query, {sought.name, sought.needle()}, [&](ResultRow& row) {
      CommitmentEvent event{
          row.number(), row.instant(), row.text(), row.text(), row.text(),
          row.text(),   row.json(),    row.json(), row.text(), row.optional_instant()};
      if (sought.admits(event.engagement)) events.push_back(std::move(event));
      return true;
    });
  });
}

}  // namespace

Result<std::vector<Move>> read_moves(const std::vector<StateFile>& files,
                                     const std::optional<std::string>& conversation) {
  const auto wanted = conversations_called(files, conversation);
  if (!wanted) return wanted.error();
  OrderedMoves moves;
  for (const Sought& sought : *wanted) {
    if (const Status read = add_moves(files, sought, moves); !read) return read.error();
  }
  if (conversation && !moves.empty()) {
    std::set<std::string> engagements;
    for (const auto& [key, move] : moves) engagements.insert(move.entry.engagement.value_or(""));
    if (const Status read = add_moves(files, {"", engagements}, moves); !read) return read.error();
  }
  std::vector<Move> result;
  result.reserve(moves.size());
  for (auto& [key, move] : moves) result.push_back(std::move(move));
  return result;
}

bool LedgerLine::is_open() const { return stage_of(latest()) < last_stage; }

bool LedgerLine::was_violated() const {
  return std::ranges::count(life, name_of(CommitmentState::violated), &CommitmentEvent::state) > 0;
}

Result<std::vector<LedgerLine>> read_ledger(const std::vector<StateFile>& files,
                                            const std::optional<std::string>& conversation) {
  const auto wanted = conversations_called(files, conversation);
  if (!wanted) return wanted.error();
  std::vector<CommitmentEvent> events;
  for (const Sought& sought : *wanted) {
    if (const Status read = add_commitment_events(files, sought, events); !read)
      return read.error();
  }
  std::ranges::stable_sort(events, {}, &CommitmentEvent::entry);
  return as_lines(events);
}

Result<Casting> read_casting(const std::vector<StateFile>& files) {
  Casting casting;
  const Status read = visit_each(files, [&](const std::string& /*party*/, Database& database) {
    database.for_each(casting_query, {}, [&](ResultRow& row) {
      const Casting::key_type seat{row.text(), row.text(), row.text()};
      casting.emplace(seat, row.text());
      return true;
    });
  });
  if (!read) return read.error();
  return casting;
}

}  // namespace reparley
