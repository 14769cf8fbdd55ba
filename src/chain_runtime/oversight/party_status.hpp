#pragma once

#include <functional>
#include <optional>
#include <string>

#include "chain_runtime/store/summary.hpp"
#include "support/json.hpp"
#include "support/result.hpp"

namespace reparley {

namespace party_state {
inline constexpr const char* running = "running";
inline constexpr const char* stopped = "stopped";
inline constexpr const char* unreachable = "unreachable";
inline constexpr const char* absent = "absent";  ///< It has no state here, and no `control`.
}  // namespace party_state

/// All that `status` says of one party.
struct PartyStatus {
  std::string party;
  std::string state;
  std::optional<Error> problem;
  std::optional<bool> agent_connected;  ///< Only for a running party that has an agent.
  std::optional<std::string> metrics;   ///< The URL.
  std::optional<Summary> summary;
};

/// Gives it the problem `stranded` if it has no other, and keeps items for someone who is gone.
void note_stranded(PartyStatus& status, bool has_agent,
                   const std::function<bool(const std::string& peer)>& has_peer);

/// Both what a party answers and what scripts are given.
Json encode(const PartyStatus& status);
Result<PartyStatus> decode_party_status(const Json& json);

}  // namespace reparley
