#include "chain_runtime/store/state_file.hpp"

#include <fmt/core.h>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/schema.hpp"

namespace reparley {
namespace {

Status work_on(const StateFile& file, Database::Access access, const StateFile::Work& work) {
  auto database = Database::open(file.path, access);
  if (!database) return database.error();
  const auto contents = inspect_schema(*database);
  if (!contents) return contents.error();
  if (*contents == Contents::nothing) return {};
  bool is_own = false;
  Status done = database->transact([&] {
    is_own = database->first("SELECT name FROM party", {}, &ResultRow::text) == file.party;
    if (is_own) work(*database);
  });
  if (!done || is_own) return done;
  return Error{"state-mismatch", fmt::format("{} is another party's", file.path)};
}

}  // namespace

Status StateFile::read(const Work& work) const {
  return work_on(*this, Database::Access::read, work);
}

Status StateFile::amend(const Work& work) const {
  return work_on(*this, Database::Access::write, work);
}

}  // namespace reparley
