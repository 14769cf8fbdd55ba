#include "chain_runtime/deployment/address.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/un.h>

#include <charconv>
#include <cstdint>
#include <filesystem>

#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::string_view tcp = "tcp://";
constexpr std::string_view ipc = "ipc://";
constexpr std::size_t longest_socket_path = sizeof(sockaddr_un::sun_path) - 1;

Error bad_address(std::string message) { return {"bad-address", std::move(message)}; }

std::optional<std::string> as_loopback(const std::string& host) {
  if (lower_case(host) == "localhost") return "127.0.0.1";
  if (host == "[::1]") return host;
  in_addr number{};
  if (inet_pton(AF_INET, host.c_str(), &number) != 1) return std::nullopt;
  if (ntohl(number.s_addr) >> IN_CLASSA_NSHIFT != IN_LOOPBACKNET) return std::nullopt;
  return host;
}

std::optional<std::string> as_port(std::string_view text) {
  if (text == "*") return "*";
  std::uint16_t port = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), port);
  if (problem != std::errc{} || end != text.end()) return std::nullopt;
  return port == 0 ? "*" : std::to_string(port);
}

Result<Address> parse_tcp(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto port =
      colon == std::string_view::npos ? std::nullopt : as_port(text.substr(colon + 1));
  if (!port) return bad_address("a tcp address ends in a port up to 65535, or in `:*`");
  const std::string host(text.substr(0, colon));
  const auto loopback = as_loopback(host);
  if (!loopback) {
    return Error{"not-local", fmt::format("`{}` is not this machine's loopback, and links have no "
                                          "keys: whoever reached one could speak as any party",
                                          host)};
  }
  return Address{fmt::format("{}{}:{}", tcp, *loopback, *port)};
}

Result<Address> parse_ipc(std::string_view text, const std::string& folder) {
  if (text.empty() || text.starts_with('*') || text.starts_with('@')) {
    return bad_address("an ipc address names a file");
  }
  const std::string path = (std::filesystem::path(folder) / text).lexically_normal();
  if (path.size() > longest_socket_path) {
    return bad_address(fmt::format("the path of a socket has at most {} bytes, and {} has {}",
                                   longest_socket_path, path, path.size()));
  }
  return Address{fmt::format("{}{}", ipc, path)};
}

}  // namespace

std::optional<std::string> Address::path() const {
  if (!text.starts_with(ipc)) return std::nullopt;
  return text.substr(ipc.size());
}

Result<Address> parse_address(std::string_view text, const std::string& folder) {
  if (text.starts_with(tcp)) return parse_tcp(text.substr(tcp.size()));
  if (text.starts_with(ipc)) return parse_ipc(text.substr(ipc.size()), folder);
  return bad_address("an address starts with `tcp://` or `ipc://`");
}

}  // namespace reparley
