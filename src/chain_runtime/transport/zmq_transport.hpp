#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "chain_runtime/transport/socket.hpp"
#include "chain_runtime/transport/transport.hpp"

namespace reparley {

/// Listens on one PULL socket, and connects a PUSH socket to each peer.
class ZmqTransport final : public Transport {
 public:
  /// Where a peer listens at present, if that is known.
  using Locator = std::function<std::optional<Address>(const std::string& peer)>;

  explicit ZmqTransport(Locator locate);

  Result<Address> listen(const Address& address) { return inbound_.listen(address); }

  bool is_open(const std::string& peer) override;
  void send(const std::string& peer, std::string_view frame) override;
  std::optional<Arrival> receive() override;
  void watch(Watchlist& list) override;

 private:
  using Clock = std::chrono::steady_clock;

  struct Route {
    std::optional<Address> address;
    std::optional<Socket> socket;  ///< There is one if there is an address.
    Clock::time_point next_lookup;
    std::optional<Clock::time_point> closed_since;
    bool awaited = false;
  };

  void keep_current(const std::string& peer, Route& route, Clock::time_point now) const;

  Locator locate_;
  Socket inbound_;
  std::map<std::string, Route> routes_;
};

}  // namespace reparley
