#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/host/party.hpp"
#include "chain_runtime/oversight/metrics_server.hpp"
#include "chain_runtime/oversight/party_status.hpp"

namespace reparley {

namespace operator_command {
inline constexpr const char* status = "status";
}  // namespace operator_command

/// Shows a running party to its operators and to Prometheus. It reads the state file through
/// connections of its own, so all that the two threads share is `Observed`.
class Overseer {
 public:
  explicit Overseer(StateFile file) : file_(std::move(file)) {}

  /// With no address, there is neither a socket nor a thread.
  Status serve_metrics(const std::optional<Address>& address);

  /// At the start, and after each deploy.
  void follow(const Membership& member);

  /// After each turn.
  void observe(const Party& party);

  /// Nothing if `command` is not about its status or its dead letters.
  std::optional<Result<Json>> answer(const std::string& command, const Json& request,
                                     Party& party) const;

 private:
  /// What the state file does not tell.
  struct Observed {
    std::optional<bool> agent_connected;
    std::optional<Error> hindrance;
    std::vector<std::string> peers;  ///< Sorted.
    bool has_agent = false;
  };

  Observed observed() const;
  PartyStatus status() const;

  StateFile file_;
  mutable std::mutex observing_;
  Observed observed_;
  std::optional<std::string> metrics_url_;
  std::optional<MetricsServer> metrics_;  ///< Last, so that its thread ends first.
};

}  // namespace reparley
