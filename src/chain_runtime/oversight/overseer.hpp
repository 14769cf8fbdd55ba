#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "chain_runtime/host/party.hpp"
#include "chain_runtime/oversight/metrics_server.hpp"
#include "chain_runtime/oversight/party_status.hpp"

namespace reparley {

namespace operator_command {
inline constexpr const char* status = "status";
}  // namespace operator_command

/// Shows a running party to its operators and to Prometheus. It reads the state file through
/// connections of its own, so all that the two threads share is whether the agent is connected.
class Overseer {
 public:
  explicit Overseer(StateFile file) : file_(std::move(file)) {}

  /// With no address, there is neither a socket nor a thread.
  Status serve_metrics(const std::optional<Address>& address);

  /// After each turn.
  void observe(const Party& party);

  /// Nothing if `command` is not about its status or its dead letters.
  std::optional<Result<Json>> answer(const std::string& command, const Json& request,
                                     Party& party) const;

 private:
  PartyStatus status() const;

  StateFile file_;
  std::atomic<std::optional<bool>> agent_connected_;
  std::optional<std::string> metrics_url_;
  std::optional<MetricsServer> metrics_;  ///< Last, so that its thread ends first.
};

}  // namespace reparley
