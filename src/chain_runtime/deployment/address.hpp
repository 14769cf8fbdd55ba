#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/result.hpp"
#include "support/source.hpp"

namespace reparley {

/// Where a chain listens, or is reached.
struct Address {
  std::string text;  ///< As ZeroMQ takes it, in one spelling for each place.
  Place place;

  /// Whether the system picks the port, so that it is known only once the party listens.
  bool has_free_port() const { return text.starts_with("tcp://") && text.ends_with(":*"); }

  bool is_ipv6() const { return text.starts_with("tcp://["); }

  /// The socket file of an `ipc://` address.
  std::optional<std::string> path() const;

  /// Of a `tcp://` address; empty for any other.
  std::string host() const;

  /// Whether only this machine can reach it.
  bool is_local() const;

  /// Whether its host has to be looked up, so that nothing can listen on it.
  bool has_host_name() const;

  /// The loopback in place of "every interface"; any other address as it is.
  Address seen_from_here() const;

  bool operator==(const Address&) const = default;
};

/// The two sides of an address, which differ behind NAT or a host name.
struct Endpoint {
  Address reach;
  Address listen;

  bool operator==(const Endpoint&) const = default;
};

/// Reads `tcp://HOST:PORT` or `ipc://PATH`, where a relative path starts at `folder`. Of the ports
/// `FIRST-LAST` it takes the one at `index`. Looks no name up. Fails with `bad-address`.
Result<Address> parse_address(std::string_view text, const std::string& folder,
                              std::size_t index = 0);

}  // namespace reparley
