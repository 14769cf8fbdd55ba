#include "chain_runtime/store/schema.hpp"

#include <fmt/core.h>

namespace reparley {
namespace {

constexpr std::uint64_t application_id = 0x52504C59;  // "RPLY"
constexpr std::uint64_t schema_format = 1;

// docs/formats.md says what each table is for.
constexpr const char* tables = R"sql(
CREATE TABLE party (store_id TEXT NOT NULL, name TEXT NOT NULL);

CREATE TABLE versions (
  position INTEGER PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL, role TEXT NOT NULL);

CREATE TABLE engagements (name TEXT PRIMARY KEY, state TEXT NOT NULL);

CREATE TABLE conversations (
  engagement TEXT NOT NULL, name TEXT NOT NULL, alias TEXT NOT NULL UNIQUE,
  version TEXT NOT NULL, state TEXT NOT NULL, changed INTEGER NOT NULL,
  PRIMARY KEY (engagement, name));

CREATE TABLE links (
  peer TEXT NOT NULL, lane INTEGER NOT NULL DEFAULT 0, peer_store TEXT,
  acked INTEGER NOT NULL DEFAULT 0, acked_mark TEXT NOT NULL DEFAULT '',
  received INTEGER NOT NULL DEFAULT 0, received_mark TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (peer, lane));

CREATE TABLE outbox (
  peer TEXT NOT NULL, lane INTEGER NOT NULL DEFAULT 0, seq INTEGER NOT NULL,
  mark TEXT NOT NULL, item TEXT NOT NULL,
  PRIMARY KEY (peer, lane, seq));

CREATE TABLE streams (stream TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE set_aside (
  entry INTEGER PRIMARY KEY, engagement TEXT NOT NULL, conversation TEXT NOT NULL,
  event TEXT NOT NULL);
CREATE INDEX set_aside_by_engagement ON set_aside (engagement, entry);
CREATE INDEX set_aside_by_conversation ON set_aside (engagement, conversation, entry);

CREATE TABLE calls (
  entry INTEGER PRIMARY KEY, engagement TEXT NOT NULL, conversation TEXT NOT NULL,
  event TEXT NOT NULL, progress TEXT NOT NULL, id TEXT NOT NULL UNIQUE,
  UNIQUE (engagement, conversation));

CREATE TABLE timers (
  engagement TEXT NOT NULL, conversation TEXT NOT NULL, event TEXT NOT NULL, due INTEGER NOT NULL,
  PRIMARY KEY (engagement, conversation, event));
CREATE INDEX timers_by_due ON timers (due);

CREATE TABLE table_rows (
  engagement TEXT NOT NULL, table_name TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
  PRIMARY KEY (engagement, table_name, key));

CREATE TABLE journal (
  entry INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, cause INTEGER NOT NULL,
  engagement TEXT, conversation TEXT, version TEXT NOT NULL, type TEXT NOT NULL,
  sender TEXT NOT NULL, receiver TEXT NOT NULL, peer TEXT NOT NULL, seq INTEGER NOT NULL);

CREATE TABLE dead_letters (
  entry INTEGER PRIMARY KEY, code TEXT NOT NULL, message TEXT NOT NULL, content BLOB NOT NULL);

CREATE TABLE commitment_events (
  entry INTEGER NOT NULL, time INTEGER NOT NULL, engagement TEXT NOT NULL,
  conversation TEXT NOT NULL, version TEXT NOT NULL, commitment TEXT NOT NULL,
  debtors TEXT NOT NULL, creditors TEXT NOT NULL, state TEXT NOT NULL);
)sql";

}  // namespace

Result<Contents> inspect_schema(Database& database) {
  std::uint64_t application = 0;
  std::uint64_t format = 0;
  std::uint64_t objects = 0;
  const Status read = database.transact([&] {
    application = *database.first("PRAGMA application_id", {}, &ResultRow::number);
    format = *database.first("PRAGMA user_version", {}, &ResultRow::number);
    objects = *database.first("SELECT count(*) FROM sqlite_schema", {}, &ResultRow::number);
  });
  if (!read) return read.error();
  if (application == 0 && objects == 0) return Contents::nothing;
  if (application != application_id) {
    return Error{"foreign-state", fmt::format("{} is no Reparley state file", database.path())};
  }
  if (format > schema_format) {
    return Error{"newer-state",
                 fmt::format("a newer Reparley wrote {}: it has format {}, and this one reads {}",
                             database.path(), format, schema_format)};
  }
  return Contents::state;
}

void create_schema(Database& database) {
  database.run_script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {};",
                                  tables, application_id, schema_format));
}

}  // namespace reparley
