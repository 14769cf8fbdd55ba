#include "chain_runtime/launcher/supervisor_line.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace reparley {

void SupervisorLine::send(const Json& message) const {
  ::send(socket_.number(), message.text().data(), message.text().size(), MSG_NOSIGNAL);
}

void SupervisorLine::offer(const Json& message) const {
  const std::string_view text = message.text();
  ::send(socket_.number(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<Json> SupervisorLine::receive() {
  std::array<char, 4096> bytes{};
  const ssize_t size = recv(socket_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (size <= 0) {
    closed_ = size == 0 || errno != EAGAIN;
    return std::nullopt;
  }
  const auto message = Json::parse({bytes.data(), static_cast<std::size_t>(size)});
  return message ? *message : Json();
}

void SupervisorLine::watch(Watchlist& list) const {
  if (!closed_) list.add(socket_.number());
}

}  // namespace reparley
