#include "chain_runtime/store/schema.hpp"

#include <fmt/core.h>

namespace reparley {
namespace {

constexpr std::uint64_t application_id = 0x52504C59;  // "RPLY"
constexpr std::uint64_t schema_format = 1;

// docs/formats.md says what each table is for.
constexpr const char* tables = R"sql(
CREATE TABLE party (
  store_id TEXT NOT NULL, name TEXT NOT NULL, unsaved INTEGER NOT NULL DEFAULT 0,
  last_entry INTEGER NOT NULL DEFAULT 0);

CREATE TABLE versions (
  position INTEGER PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL, role TEXT NOT NULL,
  offered INTEGER NOT NULL DEFAULT 0);

CREATE TABLE deploys (
  number INTEGER PRIMARY KEY, time INTEGER NOT NULL, action TEXT NOT NULL, version TEXT, reason TEXT);

CREATE TABLE sources (
  purpose TEXT PRIMARY KEY, path TEXT NOT NULL, deployment TEXT NOT NULL, spec TEXT NOT NULL);

CREATE TABLE engagements (
  name TEXT PRIMARY KEY, joined INTEGER NOT NULL, shared INTEGER, current INTEGER NOT NULL,
  state TEXT);

CREATE TABLE bindings (
  engagement TEXT NOT NULL, version TEXT NOT NULL, role TEXT NOT NULL, party TEXT NOT NULL,
  PRIMARY KEY (engagement, version, role));

CREATE TABLE readiness (
  engagement TEXT NOT NULL, peer TEXT NOT NULL, heard TEXT, told TEXT,
  PRIMARY KEY (engagement, peer));

CREATE TABLE log (
  time INTEGER NOT NULL, last_entry INTEGER NOT NULL, links TEXT NOT NULL, streams TEXT NOT NULL,
  journal TEXT NOT NULL, ledger TEXT NOT NULL, conversations TEXT NOT NULL, states TEXT NOT NULL,
  parcels TEXT NOT NULL);

CREATE TABLE folded_conversations (
  alias TEXT PRIMARY KEY, engagement TEXT NOT NULL, name TEXT NOT NULL, version TEXT NOT NULL,
  changed INTEGER NOT NULL, state TEXT) WITHOUT ROWID;

CREATE TABLE folded_links (
  peer TEXT NOT NULL, lane INTEGER NOT NULL, peer_store TEXT, queued INTEGER NOT NULL,
  acked INTEGER NOT NULL, acked_mark TEXT NOT NULL,
  received INTEGER NOT NULL, received_mark TEXT NOT NULL, halted TEXT, reason TEXT,
  PRIMARY KEY (peer, lane));

CREATE TABLE outbox (
  peer TEXT NOT NULL, lane INTEGER NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL,
  mark TEXT NOT NULL, items TEXT NOT NULL,
  PRIMARY KEY (peer, lane, last));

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

CREATE TABLE labels (
  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, engagement TEXT NOT NULL, version TEXT NOT NULL,
  type TEXT NOT NULL, sender TEXT NOT NULL, receiver TEXT NOT NULL, peer TEXT NOT NULL,
  UNIQUE (kind, engagement, version, type, sender, receiver, peer));

CREATE TABLE journal_pages (time INTEGER NOT NULL, entries TEXT NOT NULL);
CREATE TABLE ledger_pages (time INTEGER NOT NULL, entries TEXT NOT NULL);

CREATE TABLE dead_letters (
  entry INTEGER PRIMARY KEY, time INTEGER NOT NULL, engagement TEXT, conversation TEXT,
  type TEXT NOT NULL, code TEXT NOT NULL, message TEXT NOT NULL, state TEXT NOT NULL,
  form TEXT NOT NULL, shown TEXT, progress TEXT, content BLOB NOT NULL);
CREATE INDEX dead_letters_by_state ON dead_letters (state, entry);

CREATE TABLE refusals (code TEXT PRIMARY KEY, count INTEGER NOT NULL);
)sql";

// What people and their tools read. Each joins what is folded with what is still in the log.
constexpr const char* views = R"sql(
CREATE VIEW journal AS
SELECT json_extract(value, '$[0]') AS entry, time, kind, json_extract(value, '$[2]') AS cause,
       nullif(engagement, '') AS engagement, json_extract(value, '$[3]') AS conversation, version,
       labels.type AS type, sender, receiver, peer, json_extract(value, '$[4]') AS seq
FROM (SELECT time, entries FROM journal_pages UNION ALL SELECT time, journal FROM log)
CROSS JOIN json_each(entries) CROSS JOIN labels ON labels.id = json_extract(value, '$[1]');

CREATE VIEW commitment_events AS
SELECT json_extract(value, '$[0]') AS entry, time, engagement,
       json_extract(value, '$[2]') AS conversation, version, labels.type AS commitment,
       sender AS debtors, receiver AS creditors, kind AS state, json_extract(value, '$[3]') AS due
FROM (SELECT time, entries FROM ledger_pages UNION ALL SELECT time, ledger FROM log)
CROSS JOIN json_each(entries) CROSS JOIN labels ON labels.id = json_extract(value, '$[1]');

CREATE VIEW logged_conversations AS
SELECT json_extract(value, '$[0]') AS alias, json_extract(value, '$[1]') AS engagement,
       json_extract(value, '$[2]') AS name, json_extract(value, '$[3]') AS version,
       json_extract(value, '$[4]') AS changed, json_extract(value, '$[5]') IS NULL AS ended,
       max(log.rowid)
FROM log, json_each(log.conversations) GROUP BY 1;

CREATE VIEW conversations AS
SELECT engagement, name, alias, version, changed, state IS NULL AS ended FROM folded_conversations
WHERE alias NOT IN (SELECT alias FROM logged_conversations)
UNION ALL SELECT engagement, name, alias, version, changed, ended FROM logged_conversations;

CREATE VIEW links AS
SELECT peer, lane, queued, acked, queued - acked AS waiting, received, halted, reason FROM (
  SELECT max(age), * FROM (
    SELECT 0 AS age, peer, lane, queued, acked, received, halted, reason FROM folded_links
    UNION ALL
    SELECT log.rowid, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
           json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[6]'),
           json_extract(value, '$[8]'), json_extract(value, '$[9]')
    FROM log, json_each(log.links))
  GROUP BY peer, lane);

CREATE VIEW engagement_versions AS
SELECT engagements.name AS engagement, versions.name AS version,
       (SELECT count(*) FROM set_aside WHERE engagement = engagements.name) AS set_aside,
       (SELECT count(*) FROM calls WHERE engagement = engagements.name) AS open_calls
FROM engagements JOIN versions ON position = current;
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
  database.run_script(fmt::format("{}{} PRAGMA application_id = {}; PRAGMA user_version = {};",
                                  tables, views, application_id, schema_format));
}

}  // namespace reparley
