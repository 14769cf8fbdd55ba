#include "chain_runtime/store/summary.hpp"

#include <algorithm>

#include "chain_runtime/codec/link_item.hpp"

namespace reparley {
namespace {

/// A party's versions, which tell what its peers lack.
struct OwnLine {
  std::vector<std::string> digests;
  std::size_t offered = 0;

  bool offer_is_among(const Readiness& other) const {
    return other.digests.size() > offered && other.digests[offered] == digests[offered];
  }
};

std::optional<Readiness> read_stored_readiness(ResultRow& row) {
  const auto json = row.optional_json();
  if (!json) return std::nullopt;
  auto readiness = decode_readiness(*json);
  if (!readiness) throw DamagedStore(readiness.error().message);
  return *std::move(readiness);
}

/// Nobody can be ready for a version before all have it, so those who lack it come first.
std::vector<std::string> awaited_in(Database& database, const std::string& engagement,
                                    const std::string& party, const OwnLine& own) {
  std::vector<std::string> lacking;
  std::vector<std::string> unready;
  bool is_ready = true;
  database.for_each("SELECT peer, heard, told FROM readiness WHERE engagement = ? ORDER BY peer",
                    {engagement}, [&](ResultRow& row) {
                      const std::string peer = row.text();
                      const auto heard = read_stored_readiness(row);
                      const auto told = read_stored_readiness(row);
                      if (!told)
                        return true;  // It counts itself in, and this party's deployment does not.
                      is_ready = is_ready && told->newest >= own.offered;
                      if (!heard || !own.offer_is_among(*heard)) {
                        lacking.push_back(peer);
                      } else if (heard->newest < own.offered || heard->oldest > own.offered) {
                        unready.push_back(peer);
                      }
                      return true;
                    });
  if (!is_ready) unready.push_back(party);
  return lacking.empty() ? unready : lacking;
}

OwnLine read_versions(Database& database, Summary& summary) {
  OwnLine own;
  database.for_each("SELECT name, digest, offered FROM versions ORDER BY position", {},
                    [&](ResultRow& row) {
                      summary.versions.push_back(row.text());
                      own.digests.push_back(row.text());
                      if (row.number() != 0) own.offered = own.digests.size() - 1;
                      return true;
                    });
  if (!summary.versions.empty()) summary.offers = summary.versions[own.offered];
  return own;
}

std::vector<Summary::Engagement> read_engagements(Database& database, const std::string& party,
                                                  const OwnLine& own) {
  return database.all(
      "SELECT engagement, version, set_aside, open_calls, "
      "current <> ?1 OR coalesce(shared, -1) < ?1 "
      "FROM engagement_versions JOIN engagements ON name = engagement ORDER BY engagements.rowid",
      {own.offered}, [&](ResultRow& row) {
        Summary::Engagement engagement{row.text(), row.text(), {}, row.number(), row.number()};
        if (row.number() != 0)
          engagement.waits_for = awaited_in(database, engagement.name, party, own);
        return engagement;
      });
}

Summary::Link read_link_summary(ResultRow& row) {
  Summary::Link link{row.text(), row.number(), row.number(), row.number()};
  if (const auto code = row.optional_text()) link.halted = Error{*code, row.text()};
  return link;
}

Summary::Deploy read_deploy(ResultRow& row) {
  return {row.text(), to_text(row.instant()), row.optional_text(), row.optional_text()};
}

Summary::Counts read_counts(Database& database, const char* sql) {
  Summary::Counts counts;
  database.for_each(sql, {}, [&](ResultRow& row) {
    counts.insert({row.text(), row.number()});
    return true;
  });
  return counts;
}

}  // namespace

Result<Summary> read_summary(const StateFile& file) {
  Summary summary;
  const Status read = file.read([&](Database& database) {
    const OwnLine own = read_versions(database, summary);
    summary.last_deploy = database.first(
        "SELECT action, time, version, reason FROM deploys ORDER BY number DESC", {}, read_deploy);
    summary.deploys = read_counts(database, "SELECT action, count(*) FROM deploys GROUP BY 1");
    summary.engagements = read_engagements(database, file.party, own);
    summary.links = database.all(
        "SELECT peer, sum(queued), sum(waiting), sum(received), max(halted), reason FROM links "
        "GROUP BY peer ORDER BY length(peer), peer",
        {}, read_link_summary);
    summary.dead_letters = read_counts(
        database,
        "SELECT code, count(*) FROM dead_letters WHERE state IN ('dead', 'retry') GROUP BY 1");
    summary.awaiting_retry = read_counts(
        database, "SELECT code, count(*) FROM dead_letters WHERE state = 'retry' GROUP BY 1");
    summary.refusals = read_counts(database, "SELECT code, count FROM refusals");
    summary.unsaved = database.first("SELECT unsaved FROM party", {}, &ResultRow::number) == 1;
  });
  if (!read) return read.error();
  return summary;
}

}  // namespace reparley
