#include "chain_runtime/store/database.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <unordered_map>

#include "chain_runtime/codec/parcel.hpp"
#include "support/overloaded.hpp"

namespace reparley {
namespace {

constexpr int busy_timeout_ms = 2000;
constexpr int synchronous_full = 2;

Error failure(const std::string& path, const SQLite::Exception& problem) {
  switch (problem.getErrorCode()) {
    case SQLITE_NOTADB: return {"foreign-state", fmt::format("{} is no Reparley state file", path)};
    case SQLITE_BUSY: return {"state-locked", fmt::format("another program has locked {}", path)};
    default: return {"store-failed", fmt::format("cannot use {}: {}", path, problem.what())};
  }
}

void bind(SQLite::Statement& statement, int index, const Cell& cell) {
  std::visit(Overloaded{[&](std::monostate /*null*/) { statement.bind(index); },
                        [&](std::int64_t number) { statement.bind(index, number); },
                        [&](std::string_view text) { statement.bind(index, std::string(text)); },
                        [&](Blob blob) {
                          // SQLite takes a null pointer for NULL, even with no bytes.
                          const char* bytes = blob.bytes.empty() ? "" : blob.bytes.data();
                          statement.bind(index, bytes, static_cast<int>(blob.bytes.size()));
                        }},
             cell.value);
}

}  // namespace

std::uint64_t ResultRow::number() { return statement_.getColumn(column_++).getInt64(); }

Instant ResultRow::instant() {
  return Instant(Duration(statement_.getColumn(column_++).getInt64()));
}

std::string ResultRow::text() { return statement_.getColumn(column_++).getString(); }

std::optional<std::string> ResultRow::optional_text() {
  if (!statement_.isColumnNull(column_)) return text();
  ++column_;
  return std::nullopt;
}

Json ResultRow::json() {
  auto parsed = Json::parse(text(), deepest_encoding);
  if (!parsed) throw DamagedStore("a stored value is not JSON");
  return *std::move(parsed);
}

struct Database::Connection {
  SQLite::Database file;
  Access access;
  std::unordered_map<const char*, SQLite::Statement> statements;
};

Database::Database(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}
Database::Database(Database&&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::open(const std::string& path, Access access) {
  const int flags = access == Access::write ? SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE
                                            : SQLite::OPEN_READONLY;
  try {
    return Database(std::make_unique<Connection>(
        Connection{SQLite::Database(path, flags, busy_timeout_ms), access}));
  } catch (const SQLite::Exception& problem) {
    return failure(path, problem);
  }
}

const std::string& Database::path() const { return connection_->file.getFilename(); }

Status Database::make_durable() {
  SQLite::Database& file = connection_->file;
  try {
    file.exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "PRAGMA journal_size_limit = 16777216");
    // SQLite passes over a pragma that it cannot follow.
    if (file.execAndGet("PRAGMA journal_mode").getString() == "wal" &&
        file.execAndGet("PRAGMA synchronous").getInt() == synchronous_full) {
      return {};
    }
    return Error{"store-failed", fmt::format("{} cannot have a write-ahead log", path())};
  } catch (const SQLite::Exception& problem) {
    return failure(path(), problem);
  }
}

Status Database::transact(const std::function<void()>& work) {
  // A transaction that starts by reading may be unable to write later.
  const auto behavior = connection_->access == Access::write
                            ? SQLite::TransactionBehavior::IMMEDIATE
                            : SQLite::TransactionBehavior::DEFERRED;
  try {
    SQLite::Transaction transaction(connection_->file, behavior);
    work();
    transaction.commit();
    return {};
  } catch (const SQLite::Exception& problem) {
    connection_->statements.clear();
    return failure(path(), problem);
  } catch (const DamagedStore& problem) {
    connection_->statements.clear();
    return Error{"store-failed", fmt::format("{} is damaged: {}", path(), problem.what())};
  }
}

void Database::run_script(const std::string& sql) { connection_->file.exec(sql); }

void Database::run(const char* sql, Cells cells) {
  for_each(sql, cells, [](ResultRow& /*row*/) { return true; });
}

void Database::for_each(const char* sql, Cells cells,
                        const std::function<bool(ResultRow&)>& wants_more) {
  auto& statement = connection_->statements.try_emplace(sql, connection_->file, sql).first->second;
  for (int index = 0; const Cell& cell : cells) bind(statement, ++index, cell);
  while (statement.executeStep()) {
    if (ResultRow row(statement); !wants_more(row)) break;
  }
  statement.reset();
}

}  // namespace reparley
