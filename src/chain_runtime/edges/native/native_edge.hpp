#pragma once

#include "chain_runtime/edges/edge.hpp"
#include "chain_runtime/transport/socket.hpp"

namespace reparley {

/// JSON frames on a ZeroMQ DEALER. A ROUTER could not reach an agent that has never sent anything.
class NativeEdge final : public Edge {
 public:
  /// With a `gate`, only an agent whose key it admits can connect.
  explicit NativeEdge(const MessageLimits& limits, std::shared_ptr<Gate> gate = nullptr);

  Result<Address> listen(const Address& address) { return socket_.listen(address); }

  Presence presence() override { return presence_ = socket_.presence(); }
  std::optional<AgentInput> receive() override;
  bool is_open() override;
  bool deliver(const Json& item, const Placement& placement) override;
  bool acknowledge(const Sequence& stored) override;
  void watch(Watchlist& list, bool wants_input) override;

 private:
  bool send_to_all(const std::string& frame);

  MessageLimits limits_;
  Socket socket_;
  Presence presence_;
  bool awaits_room_ = false;
};

}  // namespace reparley
