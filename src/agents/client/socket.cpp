#include "agents/client/socket.hpp"

#include <fmt/core.h>
#include <reparley/error.hpp>

#include <cerrno>
#include <cstring>
#include <utility>

#include "support/random.hpp"

namespace reparley::agents {
namespace {

constexpr Timeout pause_after_refusal{500};

/// Whether a call that does not block has succeeded. Tries it again after a signal.
template <class Call>
bool succeeds(Call call) {
  while (call() < 0) {
    if (zmq_errno() == EAGAIN) return false;
    if (zmq_errno() != EINTR) throw zmq::error_t();
  }
  return true;
}

std::optional<zmq::message_t> try_receive_from(zmq::socket_t& socket) {
  zmq::message_t frame;
  if (succeeds([&] { return zmq_msg_recv(frame.handle(), socket.handle(), ZMQ_DONTWAIT); })) {
    return frame;
  }
  return std::nullopt;
}

zmq::message_t share_of(const SharedFrame& frame) {
  const auto release = [](void* /*data*/, void* share) { delete static_cast<SharedFrame*>(share); };
  return {const_cast<char*>(frame->data()), frame->size(), release, new SharedFrame(frame)};
}

}  // namespace

std::size_t Poll::add(const zmq_pollitem_t& item) {
  items_.push_back(item);
  return items_.size() - 1;
}

void Poll::wait(Deadline deadline) {
  const long timeout = deadline == never ? -1 : time_until(deadline).count();
  if (zmq_poll(items_.data(), static_cast<int>(items_.size()), timeout) < 0 &&
      zmq_errno() != EINTR) {
    throw zmq::error_t();
  }
}

// Three options stay off on purpose. Heartbeats abort the process once a queue is full. A size
// limit ends the connection for good. ZMQ_IMMEDIATE discards unread frames when the chain stops.
Socket::Socket(zmq::context_t& context, Endpoint endpoint)
    : endpoint_(std::move(endpoint)),
      monitor_(context, zmq::socket_type::pair),
      socket_(context, zmq::socket_type::dealer) {
  socket_.set(zmq::sockopt::linger, 0);
  socket_.set(zmq::sockopt::sndhwm, queue);
  socket_.set(zmq::sockopt::ipv6, address().starts_with("tcp://["));
  if (const auto& keys = endpoint_.keys) {
    socket_.set(zmq::sockopt::curve_serverkey, keys->chain);
    socket_.set(zmq::sockopt::curve_secretkey, keys->secret);
    socket_.set(zmq::sockopt::curve_publickey, keys->own);
  }
  start_monitor();
  if (zmq_connect(socket_.handle(), address().c_str()) == 0) return;
  throw Error("bad-address",
              fmt::format("cannot connect to \"{}\" ({}); an address reads tcp://127.0.0.1:7001",
                          address(), zmq_strerror(zmq_errno())));
}

// An event that the monitor cannot take, being gone or full, would block ZeroMQ's own thread.
Socket::~Socket() { zmq_socket_monitor(socket_.handle(), nullptr, 0); }

void Socket::start_monitor() {
  const std::string address = "inproc://handshakes-" + random_id();
  if (zmq_socket_monitor(socket_.handle(), address.c_str(), Handshakes::events) != 0) {
    throw zmq::error_t();
  }
  monitor_.set(zmq::sockopt::linger, 0);
  monitor_.set(zmq::sockopt::rcvhwm, 0);
  monitor_.connect(address);
  monitor_signal_ = monitor_.get(zmq::sockopt::fd);
  read_monitor();
}

// Reads until nothing is left, since only then is the next event signalled.
void Socket::read_monitor() {
  while (const auto part = try_receive_from(monitor_)) {
    if (!part->more()) continue;  // The event's address.
    std::uint16_t event = 0;
    std::memcpy(&event, part->data(), sizeof event);
    handshakes_.note(event);
  }
}

bool Socket::try_send(const SharedFrame& frame) {
  zmq::message_t share = share_of(frame);
  return succeeds([&] { return zmq_msg_send(share.handle(), socket_.handle(), ZMQ_DONTWAIT); });
}

std::optional<zmq::message_t> Socket::try_receive() { return try_receive_from(socket_); }

// As a socket, the monitor would cost system calls in every wait. Its descriptor costs none.
void Socket::watch(Poll& poll, bool for_room) {
  const short events = for_room ? ZMQ_POLLIN | ZMQ_POLLOUT : ZMQ_POLLIN;
  frames_place_ = poll.add({.socket = socket_.handle(), .events = events});
  monitor_place_ = poll.add({.fd = monitor_signal_, .events = ZMQ_POLLIN});
}

// ZeroMQ does not try again after a refusal, and ignores `connect` until it has disconnected.
void Socket::check_admission(const Poll& poll, Deadline now) {
  if (now >= retry_time_) {
    retry_time_ = never;
    succeeds([&] { return zmq_connect(socket_.handle(), address().c_str()); });
  }
  if (poll.is_readable(monitor_place_)) read_monitor();
  const auto reason = handshakes_.take_refusal();
  if (!reason) return;
  while (zmq_disconnect(socket_.handle(), address().c_str()) != 0 && zmq_errno() == EINTR) continue;
  retry_time_ = now + pause_after_refusal;
  const std::string agent =
      endpoint_.keys ? "whose public key is " + endpoint_.keys->own : "which has no keys";
  throw Error("key-refused", fmt::format("the chain at {} does not let in this agent, {}: {}",
                                         address(), agent, *reason));
}

}  // namespace reparley::agents
