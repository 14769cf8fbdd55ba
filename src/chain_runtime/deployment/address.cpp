#include "chain_runtime/deployment/address.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/un.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <filesystem>

#include "support/spelling.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::string_view tcp = "tcp://";
constexpr std::string_view ipc = "ipc://";
constexpr std::size_t longest_socket_path = sizeof(sockaddr_un::sun_path) - 1;

Error bad_address(std::string message) { return {"bad-address", std::move(message)}; }

std::optional<in_addr> as_ipv4(const std::string& host) {
  in_addr number{};
  return inet_pton(AF_INET, host.c_str(), &number) == 1 ? std::optional(number) : std::nullopt;
}

std::optional<std::string> as_ipv6(const std::string& host) {
  in6_addr number{};
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (!host.starts_with('[') || !host.ends_with(']') ||
      inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &number) != 1) {
    return std::nullopt;
  }
  return fmt::format("[{}]", inet_ntop(AF_INET6, &number, text.data(), text.size()));
}

/// Digits and dots alone are a mistyped number.
bool is_host_name(std::string_view host) {
  return host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string::npos &&
         host.find_first_not_of("0123456789.") != std::string::npos &&
         host.find_first_of("-_.") != 0;
}

std::optional<std::string> as_host(const std::string& host) {
  if (host == "localhost") return "127.0.0.1";
  if (host == "*") return "0.0.0.0";
  return as_ipv4(host) || is_host_name(host) ? host : as_ipv6(host);
}

std::optional<std::uint16_t> as_port_number(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), port);
  return problem == std::errc{} && end == text.end() ? std::optional(port) : std::nullopt;
}

Result<std::string> as_port(std::string_view text, std::size_t index) {
  if (text == "*" || as_port_number(text) == 0) return "*";
  const std::size_t dash = text.find('-');
  const auto first = as_port_number(text.substr(0, dash));
  if (first && dash == std::string_view::npos) return std::to_string(*first);
  const auto last = first > 0 ? as_port_number(text.substr(dash + 1)) : std::nullopt;
  if (!last || last < first) {
    return bad_address("a tcp address ends in a port up to 65535, a range of them, or `:*`");
  }
  if (*first + index <= *last) return std::to_string(*first + index);
  return bad_address(fmt::format("the ports {} are enough for only {}", text,
                                 counted(*last - *first + 1, "member")));
}

Result<Address> parse_tcp(std::string_view text, std::size_t index) {
  const std::size_t colon = text.rfind(':');
  const auto port = as_port(colon == std::string_view::npos ? "" : text.substr(colon + 1), index);
  if (!port) return port.error();
  const auto host = as_host(lower_case(text.substr(0, colon)));
  if (host) return Address{fmt::format("{}{}:{}", tcp, *host, *port)};
  return bad_address(
      fmt::format("`{}` is neither an IP address nor a host name", text.substr(0, colon)));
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

std::string Address::host() const {
  return text.starts_with(tcp) ? text.substr(tcp.size(), text.rfind(':') - tcp.size()) : "";
}

bool Address::is_local() const {
  if (!text.starts_with(tcp) || host() == "[::1]") return true;
  const auto number = as_ipv4(host());
  return number && ntohl(number->s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

bool Address::has_host_name() const { return is_host_name(host()); }

Address Address::seen_from_here() const {
  if (host() != "0.0.0.0" && host() != "[::]") return *this;
  const std::string_view loopback = is_ipv6() ? "[::1]" : "127.0.0.1";
  return {fmt::format("{}{}{}", tcp, loopback, text.substr(text.rfind(':'))), place};
}

Result<Address> parse_address(std::string_view text, const std::string& folder, std::size_t index) {
  if (text.starts_with(tcp)) return parse_tcp(text.substr(tcp.size()), index);
  if (text.starts_with(ipc)) return parse_ipc(text.substr(ipc.size()), folder);
  return bad_address("an address starts with `tcp://` or `ipc://`");
}

}  // namespace reparley
