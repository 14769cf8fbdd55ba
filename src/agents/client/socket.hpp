#pragma once

#include <zmq.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/client/endpoint.hpp"
#include "agents/client/handshakes.hpp"
#include "agents/deadline.hpp"

namespace reparley::agents {

/// The text of a frame. ZeroMQ keeps a share in it for as long as it is queued.
using SharedFrame = std::shared_ptr<const std::string>;

/// One wait on any number of sockets.
class Poll {
 public:
  void clear() { items_.clear(); }

  /// Gives the item's place.
  std::size_t add(const zmq_pollitem_t& item);

  /// Until an item is ready. May return early.
  void wait(Deadline deadline);
  bool is_readable(std::size_t place) const { return (items_[place].revents & ZMQ_POLLIN) != 0; }

 private:
  std::vector<zmq_pollitem_t> items_;
};

/// A connecting DEALER that never blocks, and that signals do not disturb.
class Socket {
 public:
  /// How many frames can wait to be sent.
  static constexpr int queue = 10'000;

  /// Throws `bad-address`.
  Socket(zmq::context_t& context, Endpoint endpoint);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  const std::string& address() const { return endpoint_.address; }

  /// False if the queue is full. True means only that the frame is queued.
  bool try_send(const SharedFrame& frame);

  std::optional<zmq::message_t> try_receive();

  /// Makes `poll` wait for a frame to receive, a handshake and, if asked for, room to send.
  void watch(Poll& poll, bool for_room);
  bool has_frames(const Poll& poll) const { return poll.is_readable(frames_place_); }

  /// Throws `key-refused` if `poll` has shown that, and tries again from `retry_time` on.
  void check_admission(const Poll& poll, Deadline now);
  Deadline retry_time() const { return retry_time_; }

 private:
  void start_monitor();
  void read_monitor();

  Endpoint endpoint_;
  zmq::socket_t monitor_;
  zmq::fd_t monitor_signal_{};
  zmq::socket_t socket_;
  Handshakes handshakes_;
  Deadline retry_time_ = never;
  std::size_t frames_place_ = 0;
  std::size_t monitor_place_ = 0;
};

}  // namespace reparley::agents
