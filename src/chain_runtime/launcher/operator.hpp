#pragma once

#include <optional>
#include <string>

#include "chain_runtime/deployment/deployment.hpp"
#include "support/json.hpp"
#include "support/result.hpp"

/// The command line's side of the control channel.
namespace reparley {

inline constexpr const char* operator_secret_variable = "REPARLEY_OPERATOR_SECRET";

/// From `file` (`--secret`) unless that is empty, else from the environment, else none.
Result<std::optional<SecretKey>> find_operator_secret(const std::string& file);

/// Asks a party through its lock file if it runs here, and else at its `control` address. Fails
/// with `unknown-party`, `not-running` or `missing-secret`, or as `ask` does.
Result<Json> ask_party(const Deployment& deployment, const std::string& party,
                       const std::optional<SecretKey>& secret, const Json& request,
                       Duration time_limit = std::chrono::seconds(30));

}  // namespace reparley
