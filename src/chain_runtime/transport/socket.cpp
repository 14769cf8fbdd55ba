#include "chain_runtime/transport/socket.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <zmq.hpp>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "chain_runtime/transport/lock_file.hpp"
#include "support/random.hpp"

namespace reparley {
namespace {

/// Long enough for what was handed over to leave on a clean stop. The default is for ever.
constexpr int linger_ms = 500;
constexpr int reconnect_ms = 25;
constexpr int most_sockets = 16384;

/// Ends with the last socket, which waits for the others' lingering frames.
std::shared_ptr<zmq::context_t> shared_context() {
  thread_local std::weak_ptr<zmq::context_t> current;
  auto context = current.lock();
  if (!context) current = context = std::make_shared<zmq::context_t>(1, most_sockets);
  return context;
}

zmq::socket_type type_of(Socket::Kind kind) {
  if (kind == Socket::Kind::dealer) return zmq::socket_type::dealer;
  return kind == Socket::Kind::push ? zmq::socket_type::push : zmq::socket_type::pull;
}

Error busy(const Address& address) {
  return {"address-busy", fmt::format("another program listens on {}", address.text)};
}

Error cannot_listen(const Address& address, std::string_view reason) {
  return {"cannot-listen", fmt::format("cannot listen on {}: {}", address.text, reason)};
}

bool has_listener(const std::string& path) {
  const Descriptor probe(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  sockaddr_un place{.sun_family = AF_UNIX};
  path.copy(place.sun_path, sizeof place.sun_path - 1);
  return connect(probe.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place) == 0 ||
         errno == EAGAIN;
}

/// ZeroMQ deletes whatever is at a path before it listens there.
Result<LockFile> claim_path(const Address& address, const std::string& path) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  if (exists(status) && !is_socket(status)) return cannot_listen(address, "a file is in the way");
  auto lock = LockFile::take(path + ".lock", busy(address));
  if (lock && has_listener(path)) return busy(address);
  return lock;
}

bool has_event(const zmq::socket_t& socket, int event) {
  return (socket.get(zmq::sockopt::events) & event) != 0;
}

std::optional<Socket::Message> receive_from(zmq::socket_t& socket) {
  zmq::message_t part;
  const auto next = [&] { return zmq_msg_recv(part.handle(), socket.handle(), ZMQ_DONTWAIT) >= 0; };
  if (!next()) return std::nullopt;
  Socket::Message message{part.to_string(), part.more()};
  while (part.more() && next()) message.bytes += part.to_string_view();
  return message;
}

}  // namespace

struct Socket::Parts {
  std::optional<LockFile> path_lock;
  std::shared_ptr<zmq::context_t> context = shared_context();
  zmq::socket_t monitor;
  zmq::socket_t socket;
  std::size_t open_connections = 0;
  Presence presence;

  ~Parts() {
    // An event for a monitor that has gone would block ZeroMQ's own thread.
    if (monitor) zmq_socket_monitor(socket.handle(), nullptr, 0);
  }

  void start_monitor() {
    socket.set(zmq::sockopt::handshake_ivl, static_cast<int>(Presence::longest_overcount.count()));
    const std::string address = "inproc://monitor-" + random_id();
    constexpr int events =
        ZMQ_EVENT_ACCEPTED | ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_DISCONNECTED;
    if (zmq_socket_monitor(socket.handle(), address.c_str(), events) != 0) throw zmq::error_t();
    monitor = zmq::socket_t(*context, zmq::socket_type::pair);
    monitor.connect(address);
  }

  /// A port scanner connects and leaves too, and an event does not say whether it was one. So a
  /// peer that leaves during another's handshake is counted until that handshake ends.
  void count(std::uint16_t event) {
    if (event == ZMQ_EVENT_ACCEPTED) ++open_connections;
    if (event == ZMQ_EVENT_DISCONNECTED) --open_connections;
    if (event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED) {
      ++presence.peers;
      ++presence.connections;
    }
    presence.peers = std::min(presence.peers, open_connections);
  }
};

Socket::Socket(Kind kind, const Options& options) : parts_(std::make_unique<Parts>()) {
  zmq::socket_t& socket = parts_->socket = zmq::socket_t(*parts_->context, type_of(kind));
  socket.set(zmq::sockopt::linger, linger_ms);
  socket.set(zmq::sockopt::immediate, true);
  socket.set(zmq::sockopt::reconnect_ivl, reconnect_ms);
  socket.set(zmq::sockopt::reconnect_ivl_max, 10 * reconnect_ms);
  socket.set(zmq::sockopt::sndhwm, options.queue);
  socket.set(zmq::sockopt::rcvhwm, options.queue);
  socket.set(zmq::sockopt::maxmsgsize, options.largest_frame);
  if (options.counts_peers) parts_->start_monitor();
}

Socket::Socket(Socket&&) noexcept = default;
Socket& Socket::operator=(Socket&&) noexcept = default;
Socket::~Socket() = default;

Result<Address> Socket::listen(const Address& address) {
  if (const auto path = address.path()) {
    auto lock = claim_path(address, *path);
    if (!lock) return lock.error();
    parts_->path_lock = *std::move(lock);
  }
  parts_->socket.set(zmq::sockopt::ipv6, address.is_ipv6());
  if (zmq_bind(parts_->socket.handle(), address.text.c_str()) != 0) {
    return errno == EADDRINUSE ? busy(address) : cannot_listen(address, zmq_strerror(errno));
  }
  return Address{parts_->socket.get(zmq::sockopt::last_endpoint)};
}

void Socket::connect(const Address& address) {
  parts_->socket.set(zmq::sockopt::ipv6, address.is_ipv6());
  parts_->socket.connect(address.text);
}

bool Socket::can_send() const { return has_event(parts_->socket, ZMQ_POLLOUT); }

bool Socket::send(std::string_view frame) {
  return zmq_send(parts_->socket.handle(), frame.data(), frame.size(), ZMQ_DONTWAIT) >= 0;
}

std::optional<Socket::Message> Socket::receive() { return receive_from(parts_->socket); }

Presence Socket::presence() {
  while (const auto message = receive_from(parts_->monitor)) {
    std::uint16_t event = 0;
    std::memcpy(&event, message->bytes.data(), sizeof event);
    parts_->count(event);
  }
  return parts_->presence;
}

bool Socket::presence_is_stale() const { return has_event(parts_->monitor, ZMQ_POLLIN); }

void Socket::watch(Watchlist& list, Watchlist::Until until) const {
  list.add(parts_->socket.handle(), until);
}

void Socket::watch_presence(Watchlist& list) const {
  list.add(parts_->monitor.handle(), Watchlist::Until::readable);
}

}  // namespace reparley
