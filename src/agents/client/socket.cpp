#include "agents/client/socket.hpp"

#include <fmt/core.h>
#include <reparley/error.hpp>

#include <cerrno>

namespace reparley::agents {
namespace {

/// Whether a call that does not block has succeeded. Tries it again after a signal.
template <class Call>
bool succeeds(Call call) {
  while (call() < 0) {
    if (zmq_errno() == EAGAIN) return false;
    if (zmq_errno() != EINTR) throw zmq::error_t();
  }
  return true;
}

zmq::message_t share_of(const SharedFrame& frame) {
  const auto release = [](void* /*data*/, void* share) { delete static_cast<SharedFrame*>(share); };
  return {const_cast<char*>(frame->data()), frame->size(), release, new SharedFrame(frame)};
}

}  // namespace

// Three options stay off on purpose. Heartbeats abort the process once a queue is full. A size
// limit ends the connection for good. ZMQ_IMMEDIATE discards unread frames when the chain stops.
Socket::Socket(const std::string& address) : socket_(context_, zmq::socket_type::dealer) {
  socket_.set(zmq::sockopt::linger, 0);
  socket_.set(zmq::sockopt::ipv6, address.starts_with("tcp://["));
  try {
    socket_.connect(address);
  } catch (const zmq::error_t& error) {
    throw Error("bad-address",
                fmt::format("cannot connect to \"{}\" ({}); an address reads tcp://127.0.0.1:7001",
                            address, error.what()));
  }
}

bool Socket::try_send(const SharedFrame& frame) {
  zmq::message_t share = share_of(frame);
  return succeeds([&] { return zmq_msg_send(share.handle(), socket_.handle(), ZMQ_DONTWAIT); });
}

std::optional<zmq::message_t> Socket::try_receive() {
  zmq::message_t frame;
  if (succeeds([&] { return zmq_msg_recv(frame.handle(), socket_.handle(), ZMQ_DONTWAIT); })) {
    return frame;
  }
  return std::nullopt;
}

void Socket::wait(Deadline deadline, bool for_room) {
  const short events = for_room ? ZMQ_POLLIN | ZMQ_POLLOUT : ZMQ_POLLIN;
  zmq_pollitem_t item{.socket = socket_.handle(), .events = events};
  const long timeout = deadline == never ? -1 : time_until(deadline).count();
  if (zmq_poll(&item, 1, timeout) < 0 && zmq_errno() != EINTR) throw zmq::error_t();
}

}  // namespace reparley::agents
