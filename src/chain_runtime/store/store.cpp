#include "chain_runtime/store/store.hpp"

#include <fmt/core.h>

#include <utility>

#include "chain_runtime/store/schema.hpp"

namespace reparley {
namespace {

constexpr Duration longest_unlogged(50);
constexpr Duration longest_unfolded = std::chrono::seconds(1);
constexpr std::size_t most_log_bytes = std::size_t{16} * 1024 * 1024;

LogRow read_log_row(ResultRow& row) {
  return {row.instant(), row.number(), row.json(), row.json(), row.json(),
          row.json(),    row.json(),   row.json(), row.json()};
}

std::size_t size_of(const LogRow& row) {
  constexpr std::size_t the_rest = 256;
  return the_rest + row.journal.text().size() + row.ledger.text().size() +
         row.conversations.text().size() + row.states.text().size() + row.parcels.text().size();
}

/// The clock may have been set back.
bool has_waited(std::optional<Instant> since, Duration time, Instant now) {
  return since && (now < *since || now >= *since + time);
}

Error state_lost(const std::string& path) {
  return {
      "state-lost",
      fmt::format("{} ran with `sync = \"off\"` and was not stopped cleanly, so messages could be "
                  "lost or doubled; remove the state of all parties to start afresh",
                  path)};
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(Database database, const std::string& party, Sync sync,
                                           const std::string& fresh_id) {
  const auto contents = inspect_schema(database);
  if (!contents) return contents.error();
  if (const Status durable = database.make_durable(sync == Sync::full); !durable)
    return durable.error();
  std::unique_ptr<Store> store(new Store(std::move(database), sync));
  Status adopted;
  const Status stored = store->database_.transact([&] {
    if (*contents == Contents::nothing) {
      create_schema(store->database_);
      store->database_.run("INSERT INTO party (store_id, name) VALUES (?, ?)", {fresh_id, party});
    }
    adopted = store->adopt(party);
  });
  if (!stored) return stored.error();
  if (!adopted) return adopted.error();
  return store;
}

Status Store::adopt(const std::string& party) {
  const auto id =
      database_.first("SELECT store_id FROM party WHERE name = ?", {party}, &ResultRow::text);
  if (!id) return Error{"state-mismatch", fmt::format("{} is another party's", path())};
  if (database_.first("SELECT unsaved FROM party", {}, &ResultRow::number) != 0)
    return state_lost(path());
  if (sync_ == Sync::off) database_.run("UPDATE party SET unsaved = 1");
  id_ = *id;
  return {};
}

Status Store::transact(Instant now, const std::function<void()>& work) {
  if (lost_) return state_lost(path());
  Status stored = database_.transact([&] {
    if (!tables_) load(now);
    work();
    commit(now);
  });
  tidying_ = hurrying_ = false;
  if (stored) return stored;
  tables_.reset();
  lost_ = sync_ == Sync::off;
  return stored;
}

Status Store::close(Instant now) {
  return transact(now, [&] {
    fold(now);
    if (sync_ == Sync::off) database_.run("UPDATE party SET unsaved = 0");
  });
}

void Store::load(Instant now) {
  tables_.emplace(database_);
  links().load();
  journal().load();
  database_.for_each("SELECT * FROM log ORDER BY rowid", {}, [&](ResultRow& result) {
    const LogRow row = read_log_row(result);
    conversations().replay(row);
    links().replay(row);
    journal().replay(row);
    tables_->log_bytes += size_of(row);
    tables_->unfolded_since = now;
    return true;
  });
}

void Store::commit(Instant now) {
  if (tidying_ && must_fold(now)) return fold(now);
  std::optional<Instant>& unlogged_since = tables_->unlogged_since;
  if (!unlogged_since && (links().has_unlogged() || !refusals_.empty())) unlogged_since = now;
  if (links().must_be_logged() || conversations().has_unlogged() || journal().has_unlogged() ||
      (hurrying_ && unlogged_since) ||
      (tidying_ && has_waited(unlogged_since, longest_unlogged, now))) {
    append_to_log(now);
  }
}

bool Store::has_enough_to_commit() const {
  return tables_->links.unlogged_bytes() + tables_->conversations.unlogged_bytes() > most_log_bytes;
}

bool Store::must_fold(Instant now) const {
  return tables_->log_bytes > most_log_bytes || tables_->links.is_crowded() ||
         tables_->conversations.is_crowded() ||
         has_waited(tables_->unfolded_since, longest_unfolded, now);
}

std::optional<Instant> Store::next_tidying() const {
  if (!tables_) return std::nullopt;
  if (tables_->unlogged_since) return *tables_->unlogged_since + longest_unlogged;
  if (tables_->unfolded_since) return *tables_->unfolded_since + longest_unfolded;
  return std::nullopt;
}

void Store::append_to_log(Instant now) {
  const bool durable = sync_ != Sync::off;
  LogRow row{.time = now};
  conversations().write(row);
  links().write(row, durable);
  journal().write(row);
  if (durable) {
    database_.run("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  {row.time, row.last_entry, row.links, row.streams, row.journal, row.ledger,
                   row.conversations, row.states, row.parcels});
  }
  tables_->log_bytes += size_of(row);
  if (has_waited(std::exchange(tables_->unlogged_since, {}), longest_unlogged, now))
    save_refusals();
  if (!tables_->unfolded_since) tables_->unfolded_since = now;
}

void Store::fold(Instant now) {
  if (LogRow last{.time = now}; journal().has_unlogged()) journal().write(last);
  conversations().fold();
  links().fold();
  journal().fold();
  save_refusals();
  database_.run("DELETE FROM log");
  tables_->log_bytes = 0;
  tables_->unlogged_since = tables_->unfolded_since = std::nullopt;
}

void Store::save_refusals() {
  for (const auto& [code, count] : std::exchange(refusals_, {})) {
    database_.run(
        "INSERT INTO refusals VALUES (?1, ?2) ON CONFLICT (code) DO UPDATE SET count = count + ?2",
        {code, count});
  }
}

bool Store::has_engagements() {
  return database_.first("SELECT 1 FROM engagements", {}, &ResultRow::number).has_value();
}

std::optional<EngagementRecord> Store::engagement(const std::string& name) {
  return database_.first(
      "SELECT joined, shared, current FROM engagements WHERE name = ?", {name}, [](ResultRow& row) {
        const auto place = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
        EngagementRecord record{.joined = place(row.number())};
        if (const auto shared = row.optional_number()) record.shared = place(*shared);
        record.current = place(row.number());
        return record;
      });
}

void Store::save(const std::string& engagement, const EngagementRecord& record) {
  database_.run(
      "INSERT INTO engagements VALUES (?1, ?2, ?3, ?4, NULL) "
      "ON CONFLICT (name) DO UPDATE SET shared = ?3, current = ?4",
      {engagement, record.joined, record.shared, record.current});
}

std::optional<Json> Store::engagement_state(const std::string& engagement) {
  return database_.first("SELECT state FROM engagements WHERE name = ? AND state NOT NULL",
                         {engagement}, &ResultRow::json);
}

void Store::save_engagement_state(const std::string& engagement, const Json& state) {
  database_.run("UPDATE engagements SET state = ? WHERE name = ?", {state, engagement});
}

std::optional<std::string> Store::player_of(const RoleRecord& role) {
  return database_.first("SELECT party FROM bindings WHERE (engagement, version, role) = (?, ?, ?)",
                         {role.engagement, role.version, role.role}, &ResultRow::text);
}

void Store::save_player(const RoleRecord& role, const std::string& party) {
  database_.run("INSERT OR IGNORE INTO bindings VALUES (?, ?, ?, ?)",
                {role.engagement, role.version, role.role, party});
}

ReadinessRecord Store::readiness(const std::string& engagement, const std::string& peer) {
  return database_
      .first(
          "SELECT heard, told FROM readiness WHERE engagement = ? AND peer = ?", {engagement, peer},
          [](ResultRow& row) { return ReadinessRecord{row.optional_json(), row.optional_json()}; })
      .value_or(ReadinessRecord{});
}

void Store::save(const std::string& engagement, const std::string& peer,
                 const ReadinessRecord& record) {
  database_.run("REPLACE INTO readiness VALUES (?, ?, ?, ?)",
                {engagement, peer, record.heard, record.told});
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

}  // namespace reparley
