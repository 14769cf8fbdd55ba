#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/result.hpp"

namespace reparley {

/// A place on this machine where a chain listens.
struct Address {
  std::string text;  ///< As ZeroMQ takes it, in one spelling for each place.

  /// Whether the system picks the port, so that it is known only once the party listens.
  bool has_free_port() const { return text.starts_with("tcp://") && text.ends_with(":*"); }

  bool is_ipv6() const { return text.starts_with("tcp://["); }

  /// The socket file of an `ipc://` address.
  std::optional<std::string> path() const;

  bool operator==(const Address&) const = default;
};

/// Reads `tcp://HOST:PORT` or `ipc://PATH`, where a relative path starts at `folder`. Looks no
/// name up. Fails with `bad-address`, or with `not-local` for any host but the loopback.
Result<Address> parse_address(std::string_view text, const std::string& folder);

}  // namespace reparley
