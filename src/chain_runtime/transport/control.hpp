#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "chain_runtime/transport/gate.hpp"
#include "chain_runtime/transport/socket.hpp"
#include "support/json.hpp"

/// An operator's requests to a running party, always over CURVE: one JSON frame each way. An answer
/// of the form `{"error":{"code","message"}}` is a failure.
namespace reparley {

inline constexpr std::size_t largest_control_request = std::size_t{64} * 1024 * 1024;

struct ControlRequest {
  Json body;
  std::string caller;
};

/// No call blocks.
class ControlServer {
 public:
  /// `gate` says who the operators are, and hears of the others.
  explicit ControlServer(const std::shared_ptr<Gate>& gate);

  Result<Address> listen(const Address& address) { return socket_.listen(address); }

  /// Answers by itself what is too large or no JSON.
  std::optional<ControlRequest> receive();

  /// May come at any later time, and is dropped if the caller has left.
  void answer(const ControlRequest& request, const Result<Json>& answer);

  void watch(Watchlist& list) const { socket_.watch(list, Watchlist::Until::readable); }

 private:
  Socket socket_;
};

/// What it takes to call a `ControlServer`.
struct ControlAccess {
  Address address;
  Socket::Keys keys;
};

/// Sends the request once, and waits for its answer. Fails with the server's error; with `limit`,
/// `unreachable`, `key-refused` or `handshake-failed`, when nothing was sent; or with `no-answer`,
/// when the request may have been carried out.
Result<Json> ask(const ControlAccess& access, const Json& request, Duration time_limit);

}  // namespace reparley
