#pragma once

#include <zmq.hpp>

#include <memory>
#include <optional>
#include <string>

#include "agents/deadline.hpp"

namespace reparley::agents {

/// The text of a frame. ZeroMQ keeps a share in it for as long as it is queued.
using SharedFrame = std::shared_ptr<const std::string>;

/// A connecting DEALER that blocks only in `wait`, and that signals do not disturb.
class Socket {
 public:
  /// Throws `bad-address`.
  explicit Socket(const std::string& address);

  /// False if the queue is full. True means only that the frame is queued.
  bool try_send(const SharedFrame& frame);

  std::optional<zmq::message_t> try_receive();

  /// Until there is a frame to receive or, if asked for, room to send. May return early.
  void wait(Deadline deadline, bool for_room);

 private:
  zmq::context_t context_;
  zmq::socket_t socket_;
};

}  // namespace reparley::agents
