#pragma once

#include <reparley/client.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace reparley::agents {

/// What a CURVE client needs, each as 40 characters of Z85.
struct Keys {
  std::string chain;
  std::string secret;
  std::string own;  ///< The public half of `secret`.
};

/// Where a chain listens, and what it takes to be let in.
struct Endpoint {
  std::string address;
  std::optional<Keys> keys;
};

/// What `options` say of the chain called `name`, and the environment where they say nothing.
/// Throws `no-address` or `bad-key`.
Endpoint endpoint_of(std::string_view name, const ClientOptions& options);

}  // namespace reparley::agents
