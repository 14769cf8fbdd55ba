#include "chain_runtime/launcher/control_channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace reparley {

void ControlChannel::send(const Json& message) const {
  ::send(socket_.number(), message.text().data(), message.text().size(), MSG_NOSIGNAL);
}

std::optional<Json> ControlChannel::receive() {
  std::array<char, 4096> bytes{};
  const ssize_t size = recv(socket_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (size <= 0) {
    closed_ = size == 0 || errno != EAGAIN;
    return std::nullopt;
  }
  const auto message = Json::parse({bytes.data(), static_cast<std::size_t>(size)});
  return message ? *message : Json();
}

void ControlChannel::watch(Watchlist& list) const {
  if (!closed_) list.add(socket_.number());
}

}  // namespace reparley
