#include "chain_runtime/store/store.hpp"

#include <fmt/core.h>

#include "chain_runtime/store/schema.hpp"

namespace reparley {
namespace {

ConversationRecord read_conversation(ResultRow& row) {
  return {row.text(), row.text(), row.text(), row.text(), row.json()};
}

WaitingEvent read_waiting_event(ResultRow& row) {
  return {row.number(), row.text(), row.text(), row.json()};
}

/// What a state file says that contradicts the specification, if anything.
std::optional<std::string> find_mismatch(const std::vector<VersionRecord>& stored,
                                         const std::vector<VersionRecord>& given) {
  for (std::size_t i = 0; i < stored.size(); ++i) {
    if (i >= given.size() || stored[i].name != given[i].name) {
      return fmt::format("has run {} as version {}, and the specification does not", stored[i].name,
                         i + 1);
    }
    if (stored[i].digest != given[i].digest) {
      return fmt::format(
          "has run another {0}: a version that has run can be migrated, but not "
          "edited",
          stored[i].name);
    }
    if (stored[i].role != given[i].role) return "has played another role";
  }
  return std::nullopt;
}

}  // namespace

Result<Store> Store::open(Database database, const Owner& owner, const std::string& fresh_id) {
  const auto contents = inspect_schema(database);
  if (!contents) return contents.error();
  if (const Status durable = database.make_durable(); !durable) return durable.error();
  Store store(std::move(database));
  Status adopted;
  const Status stored = store.transact([&] {
    if (*contents == Contents::nothing) {
      create_schema(store.database_);
      store.database_.run("INSERT INTO party VALUES (?, ?)", {fresh_id, owner.party});
    }
    adopted = store.adopt(owner);
  });
  if (!stored) return stored.error();
  if (!adopted) return adopted.error();
  return store;
}

Status Store::adopt(const Owner& owner) {
  const auto id =
      database_.first("SELECT store_id FROM party WHERE name = ?", {owner.party}, &ResultRow::text);
  const auto versions = database_.all(
      "SELECT name, digest, role FROM versions ORDER BY position", {},
      [](ResultRow& row) { return VersionRecord{row.text(), row.text(), row.text()}; });
  if (const auto mismatch = id ? find_mismatch(versions, owner.versions) : "is another party's") {
    return Error{"state-mismatch",
                 fmt::format("{} {}; go back to what it ran with, or start afresh in another "
                             "state folder",
                             database_.path(), *mismatch)};
  }
  for (std::size_t i = versions.size(); i < owner.versions.size(); ++i) {
    const auto& [name, digest, role] = owner.versions[i];
    database_.run("INSERT INTO versions VALUES (?, ?, ?, ?)", {i, name, digest, role});
  }
  id_ = *id;
  return {};
}

std::optional<Json> Store::engagement_state(const std::string& engagement) {
  return database_.first("SELECT state FROM engagements WHERE name = ?", {engagement},
                         &ResultRow::json);
}

void Store::save_engagement_state(const std::string& engagement, const Json& state) {
  database_.run("REPLACE INTO engagements VALUES (?, ?)", {engagement, state});
}

std::optional<ConversationRecord> Store::conversation(const std::string& engagement,
                                                      const std::string& name) {
  return database_.first("SELECT * FROM conversations WHERE engagement = ? AND name = ?",
                         {engagement, name}, read_conversation);
}

std::optional<ConversationRecord> Store::conversation_called(const std::string& alias) {
  return database_.first("SELECT * FROM conversations WHERE alias = ?", {alias}, read_conversation);
}

void Store::save(const ConversationRecord& conversation, Instant now) {
  const auto& [engagement, name, alias, version, state] = conversation;
  database_.run(
      "INSERT INTO conversations VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
      "ON CONFLICT (engagement, name) DO UPDATE SET state = ?5, changed = ?6",
      {engagement, name, alias, version, state, now});
}

LinkRecord Store::link(const std::string& peer) {
  database_.run("INSERT OR IGNORE INTO links (peer) VALUES (?)", {peer});
  return *database_.first(
      "SELECT peer_store, acked, acked_mark, received, received_mark FROM links WHERE peer = ?",
      {peer}, [](ResultRow& row) {
        return LinkRecord{
            row.optional_text(), {row.number(), row.text()}, {row.number(), row.text()}};
      });
}

void Store::save_received(const std::string& peer, const std::string& peer_store,
                          const Cursor& received) {
  database_.run("UPDATE links SET peer_store = ?, received = ?, received_mark = ? WHERE peer = ?",
                {peer_store, received.seq, received.mark, peer});
}

void Store::queue(const std::string& peer, const Parcel& parcel) {
  database_.run("INSERT INTO outbox (peer, seq, mark, item) VALUES (?, ?, ?, ?)",
                {peer, parcel.cursor.seq, parcel.cursor.mark, parcel.item});
}

std::optional<std::uint64_t> Store::last_queued(const std::string& peer) {
  return database_.first("SELECT seq FROM outbox WHERE peer = ? AND lane = 0 ORDER BY seq DESC",
                         {peer}, &ResultRow::number);
}

std::optional<std::string> Store::mark_of(const std::string& peer, std::uint64_t seq) {
  return database_.first("SELECT mark FROM outbox WHERE peer = ? AND lane = 0 AND seq = ?",
                         {peer, seq}, &ResultRow::text);
}

std::vector<std::string> Store::peers_with_queues() {
  return database_.all("SELECT DISTINCT peer FROM outbox", {}, &ResultRow::text);
}

std::vector<Parcel> Store::queued_after(const std::string& peer, std::uint64_t seq,
                                        std::size_t count, std::size_t bytes) {
  std::vector<Parcel> parcels;
  std::size_t size = 0;
  database_.for_each(
      "SELECT seq, mark, item FROM outbox WHERE peer = ? AND lane = 0 AND seq > ? ORDER BY seq",
      {peer, seq}, [&](ResultRow& row) {
        parcels.push_back({{row.number(), row.text()}, row.json()});
        size += parcels.back().item.text().size();
        return parcels.size() < count && size < bytes;
      });
  return parcels;
}

void Store::retire(const std::string& peer, const Cursor& acked) {
  database_.run("DELETE FROM outbox WHERE peer = ? AND lane = 0 AND seq <= ?", {peer, acked.seq});
  database_.run("UPDATE links SET acked = ?, acked_mark = ? WHERE peer = ?",
                {acked.seq, acked.mark, peer});
}

std::uint64_t Store::stream_position(const std::string& stream) {
  return database_.first("SELECT seq FROM streams WHERE stream = ?", {stream}, &ResultRow::number)
      .value_or(0);
}

void Store::save_stream_position(const std::string& stream, std::uint64_t seq) {
  database_.run("REPLACE INTO streams VALUES (?, ?)", {stream, seq});
}

void Store::set_aside(const WaitingEvent& event) {
  database_.run("INSERT INTO set_aside VALUES (?, ?, ?, ?)",
                {event.id, event.engagement, event.conversation, event.event});
}

std::optional<WaitingEvent> Store::next_set_aside(const std::string& engagement,
                                                  std::uint64_t after) {
  return database_.first(
      "SELECT * FROM set_aside WHERE engagement = ? AND entry > ? ORDER BY entry",
      {engagement, after}, read_waiting_event);
}

std::optional<WaitingEvent> Store::first_set_aside(const std::string& engagement,
                                                   const std::string& conversation) {
  return database_.first(
      "SELECT * FROM set_aside WHERE engagement = ? AND conversation = ? ORDER BY entry",
      {engagement, conversation}, read_waiting_event);
}

void Store::remove_set_aside(std::uint64_t id) {
  database_.run("DELETE FROM set_aside WHERE entry = ?", {id});
}

std::size_t Store::count_set_aside(const std::string& engagement) {
  return *database_.first("SELECT count(*) FROM set_aside WHERE engagement = ?", {engagement},
                          &ResultRow::number);
}

void Store::open_call(const std::string& id, const CallingEvent& event) {
  const auto& [entry, engagement, conversation, content] = event.waiting;
  database_.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?)",
                {entry, engagement, conversation, content, event.progress, id});
}

std::optional<CallingEvent> Store::close_call(const std::string& id) {
  auto event = database_.first("SELECT * FROM calls WHERE id = ?", {id}, [](ResultRow& row) {
    return CallingEvent{read_waiting_event(row), row.json()};
  });
  database_.run("DELETE FROM calls WHERE id = ?", {id});
  return event;
}

bool Store::has_open_call(const std::string& engagement, const std::string& conversation) {
  return database_
      .first("SELECT 1 FROM calls WHERE engagement = ? AND conversation = ?",
             {engagement, conversation}, &ResultRow::number)
      .has_value();
}

std::vector<Json> Store::open_calls(const std::string& engagement) {
  return database_.all("SELECT progress FROM calls WHERE engagement = ? ORDER BY entry",
                       {engagement}, &ResultRow::json);
}

void Store::set_timer(const WaitingEvent& event, Instant due) {
  database_.run("REPLACE INTO timers VALUES (?, ?, ?, ?)",
                {event.engagement, event.conversation, event.event, due});
}

bool Store::has_timer(const WaitingEvent& event) {
  return database_
      .first("SELECT 1 FROM timers WHERE engagement = ? AND conversation = ? AND event = ?",
             {event.engagement, event.conversation, event.event}, &ResultRow::number)
      .has_value();
}

std::optional<WaitingEvent> Store::take_due_timer(Instant now) {
  auto timer = database_.first(
      "SELECT rowid, engagement, conversation, event FROM timers WHERE due <= ? ORDER BY due",
      {now}, read_waiting_event);
  if (timer) database_.run("DELETE FROM timers WHERE rowid = ?", {timer->id});
  return timer;
}

std::optional<Instant> Store::next_timer() {
  return database_.first("SELECT due FROM timers ORDER BY due", {}, &ResultRow::instant);
}

std::optional<Json> Store::row(const std::string& engagement, std::string_view table,
                               const std::string& key) {
  return database_.first(
      "SELECT value FROM table_rows WHERE engagement = ? AND table_name = ? AND key = ?",
      {engagement, table, key}, &ResultRow::json);
}

std::size_t Store::count_rows(const std::string& engagement) {
  return *database_.first("SELECT count(*) FROM table_rows WHERE engagement = ?", {engagement},
                          &ResultRow::number);
}

void Store::save_row(const std::string& engagement, std::string_view table, const std::string& key,
                     const std::optional<Json>& value) {
  if (value) {
    database_.run("REPLACE INTO table_rows VALUES (?, ?, ?, ?)", {engagement, table, key, *value});
  } else {
    database_.run("DELETE FROM table_rows WHERE engagement = ? AND table_name = ? AND key = ?",
                  {engagement, table, key});
  }
}

std::uint64_t Store::last_entry() {
  return *database_.first("SELECT coalesce(max(entry), 0) FROM journal", {}, &ResultRow::number);
}

void Store::record(const JournalEntry& entry) {
  database_.run(
      "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {entry.entry, entry.time, entry.kind, entry.cause, entry.engagement, entry.conversation,
       entry.version, entry.type, entry.sender, entry.receiver, entry.peer, entry.seq});
}

void Store::record(const CommitmentEvent& event) {
  database_.run("INSERT INTO commitment_events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                {event.entry, event.time, event.engagement, event.conversation, event.version,
                 event.commitment, event.debtors, event.creditors, event.state});
}

void Store::keep_dead_letter(std::uint64_t entry, const Error& error, std::string_view content) {
  database_.run("INSERT INTO dead_letters VALUES (?, ?, ?, ?)",
                {entry, error.code, error.message, Blob{content}});
}

}  // namespace reparley
