#include "chain_runtime/store/releases.hpp"

#include <fmt/core.h>

namespace reparley {

std::optional<std::string> Releases::find_mismatch(const std::vector<VersionRecord>& line) {
  const auto stored = database_.all(
      "SELECT name, digest, role FROM versions ORDER BY position", {},
      [](ResultRow& row) { return VersionRecord{row.text(), row.text(), row.text()}; });
  for (std::size_t i = 0; i < stored.size(); ++i) {
    if (i >= line.size() || stored[i].name != line[i].name) {
      return fmt::format("has run {} as version {}, and the specification does not", stored[i].name,
                         i + 1);
    }
    if (stored[i].digest != line[i].digest) {
      return fmt::format(
          "has run another {}: a version that has run can be migrated, but not edited",
          stored[i].name);
    }
    if (stored[i].role != line[i].role) return "has played another role";
  }
  return std::nullopt;
}

bool Releases::extend(const std::vector<VersionRecord>& line) {
  std::size_t added = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    added += database_.run("INSERT OR IGNORE INTO versions VALUES (?, ?, ?, ?, ?)",
                           {i, line[i].name, line[i].digest, line[i].role, i + 1 == line.size()});
  }
  return added > 0;
}

void Releases::start(const std::vector<VersionRecord>& line, Instant now) {
  if (extend(line)) record("start", now);
}

void Releases::deploy(const std::vector<VersionRecord>& line, const Sources& sources, Instant now) {
  extend(line);
  database_.run("UPDATE versions SET offered = 1 WHERE position = ?", {line.size() - 1});
  database_.run("REPLACE INTO sources VALUES ('deployed', ?, ?, ?)",
                {sources.path, sources.deployment, sources.spec});
  record("deploy", now);
}

void Releases::refuse(const std::string& reason, Instant now) {
  database_.run("INSERT INTO deploys VALUES (NULL, ?, 'refused', NULL, ?)", {now, reason});
}

std::vector<std::uint32_t> Releases::offered() {
  auto positions =
      database_.all("SELECT position FROM versions WHERE offered ORDER BY position", {},
                    [](ResultRow& row) { return static_cast<std::uint32_t>(row.number()); });
  if (positions.empty()) throw DamagedStore("no version is offered");
  return positions;
}

void Releases::roll_back(Instant now) {
  database_.run("UPDATE versions SET offered = 0 WHERE position = ?", {offered().back()});
  record("rollback", now);
}

void Releases::record(const char* action, Instant now) {
  database_.run(
      "INSERT INTO deploys SELECT NULL, ?, ?, name, NULL FROM versions WHERE position = ?",
      {now, std::string_view(action), offered().back()});
}

Sources Releases::to_start_from(const Sources& files) {
  return was_started_from(files) ? sources("deployed").value_or(files) : files;
}

void Releases::note_start(const Sources& files) {
  if (was_started_from(files)) return;
  database_.run("DELETE FROM sources");
  database_.run("INSERT INTO sources VALUES ('started', ?, ?, ?)",
                {files.path, files.deployment, files.spec});
}

bool Releases::was_started_from(const Sources& files) {
  const auto started = sources("started");
  return started && started->deployment == files.deployment && started->spec == files.spec;
}

std::optional<Sources> Releases::sources(std::string_view purpose) {
  return database_.first(
      "SELECT path, deployment, spec FROM sources WHERE purpose = ?", {purpose},
      [](ResultRow& row) { return Sources{row.text(), row.text(), row.text()}; });
}

}  // namespace reparley
