#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/state_file.hpp"

namespace reparley {

/// How a party stands, by its state file. Reading it takes no longer for more conversations.
struct Summary {
  using Counts = std::map<std::string, std::uint64_t>;

  struct Engagement {
    std::string name;
    std::string version;                 ///< Of its new conversations.
    std::vector<std::string> waits_for;  ///< The parties that keep it from the offered version.
    std::uint64_t set_aside = 0;
    std::uint64_t open_calls = 0;
  };

  struct Link {
    std::string peer;
    std::uint64_t queued = 0;
    std::uint64_t waiting = 0;
    std::uint64_t received = 0;
    std::optional<Error> halted;
  };

  struct Deploy {
    std::string action;
    std::string time;  ///< As RFC 3339.
    std::optional<std::string> version;
    std::optional<std::string> reason;
  };

  std::vector<std::string> versions;  ///< Oldest first.
  std::string offers;                 ///< The newest that is not rolled back.
  std::optional<Deploy> last_deploy;
  Counts deploys;  ///< By action.
  std::vector<Engagement> engagements;
  std::vector<Link> links;
  Counts dead_letters;    ///< Those that are neither retried nor dropped, by code.
  Counts awaiting_retry;  ///< Those among them that are marked for a retry.
  Counts refusals;
  bool unsaved = false;  ///< It was started with `sync = "off"`, and has not stopped cleanly.
};

Result<Summary> read_summary(const StateFile& file);

}  // namespace reparley
