#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/records.hpp"

namespace reparley {

/// All that a party needs to be set up, as text.
struct Sources {
  std::string path;  ///< Of the deployment file. Its relative paths start beside it.
  std::string deployment;
  std::string spec;  ///< As `apply` prints it, so that it imports nothing.

  bool operator==(const Sources&) const = default;
};

/// The versions that a party has, and how it came by them. Its functions belong inside a
/// transaction.
class Releases {
 public:
  explicit Releases(Database& database) : database_(database) {}

  /// What the state file says that contradicts `line`, as the end of a sentence about the party.
  std::optional<std::string> find_mismatch(const std::vector<VersionRecord>& line);

  /// The party has started with `line`. If that is longer than before, its last is offered.
  void start(const std::vector<VersionRecord>& line, Instant now);
  void deploy(const std::vector<VersionRecord>& line, const Sources& sources, Instant now);
  void refuse(const std::string& reason, Instant now);

  /// The places of the versions that were deployed and not rolled back, oldest first. Never empty.
  std::vector<std::uint32_t> offered();

  /// Withdraws the last of `offered`, which must not be the only one.
  void roll_back(Instant now);

  /// What to start from, given these files: what was deployed since, unless they have changed.
  Sources to_start_from(const Sources& files);

  /// The start has succeeded. If the files have changed, forgets what was deployed.
  void note_start(const Sources& files);

 private:
  bool extend(const std::vector<VersionRecord>& line);
  bool was_started_from(const Sources& files);
  void record(const char* action, Instant now);
  std::optional<Sources> sources(std::string_view purpose);

  Database& database_;
};

}  // namespace reparley
