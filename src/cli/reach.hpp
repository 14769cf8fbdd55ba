#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/oversight/dead_desk.hpp"
#include "chain_runtime/oversight/party_status.hpp"
#include "cli/deployments.hpp"

namespace reparley {

/// Gets at the chosen parties wherever they are. One that runs here is asked; one that does not is
/// found in its state file; and one that has none here is asked at its `control` address.
class Reach {
 public:
  /// Needs no specification. Empty if it has added an error, as it does if all are absent.
  static std::optional<Reach> open(const ReachOptions& options, Diagnostics& diagnostics);

  const Deployment& deployment() const { return deployment_; }
  const std::vector<std::string>& parties() const { return parties_; }
  bool is_absent(const std::string& party) const;

  /// Of each party, in order. Several are asked at once, since each may take its whole time limit.
  std::vector<PartyStatus> statuses() const;

  /// All that are kept, as `list_dead_letters` gives them.
  Result<std::vector<Json>> dead_letters(const std::string& party) const;

  struct Decided {
    bool is_running = false;
    std::uint64_t died_again = 0;  ///< At once, and in the same party.
  };

  Result<Decided> decide(const std::string& party, const DeadDecision& decision) const;

 private:
  Reach() = default;

  std::optional<StateFile> file_if_stopped(const std::string& party) const;
  PartyStatus status(const std::string& party) const;
  Result<PartyStatus> ask_for_status(const std::string& party) const;

  Deployment deployment_;
  std::vector<std::string> parties_;
  std::optional<SecretKey> secret_;
};

}  // namespace reparley
