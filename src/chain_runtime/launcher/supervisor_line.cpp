#include "chain_runtime/launcher/supervisor_line.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace reparley {
namespace {

constexpr std::size_t packet_size = 4096;

// The first byte of each packet of a text.
constexpr char more_follows = '+';
constexpr char text_ends = '.';

}  // namespace

void SupervisorLine::send(const Json& message) const {
  ::send(socket_.number(), message.text().data(), message.text().size(), MSG_NOSIGNAL);
}

void SupervisorLine::offer(const Json& message) const {
  const std::string_view text = message.text();
  ::send(socket_.number(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

void SupervisorLine::send_text(std::string_view text) const {
  for (bool ended = false; !ended;) {
    const std::string_view part = text.substr(0, packet_size - 1);
    text.remove_prefix(part.size());
    ended = text.empty();
    const std::string packet = (ended ? text_ends : more_follows) + std::string(part);
    if (::send(socket_.number(), packet.data(), packet.size(), MSG_NOSIGNAL) < 0) return;
  }
}

std::optional<std::string> SupervisorLine::await_text() const {
  std::string text;
  for (std::array<char, packet_size> packet{}; packet.front() != text_ends;) {
    const ssize_t size = recv(socket_.number(), packet.data(), packet.size(), 0);
    if (size <= 0) return std::nullopt;
    text.append(packet.data() + 1, size - 1);
  }
  return text;
}

std::optional<Json> SupervisorLine::receive() {
  std::array<char, packet_size> bytes{};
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
