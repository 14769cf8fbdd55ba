#pragma once

#include <map>
#include <optional>
#include <string>

#include "chain_runtime/deployment/deployment.hpp"
#include "chain_runtime/store/history.hpp"

namespace reparley {

/// Who plays which role, as far as that can be told without the specification.
class Players {
 public:
  Players(const Deployment& deployment, Casting journalled);

  /// The state files go first: they know what each version calls a role, and a deployment does not.
  std::optional<std::string> party_for(const std::string& engagement, const std::string& version,
                                       const std::string& role) const;

 private:
  using Bindings = std::map<std::string, std::string>;  ///< From a role to a party or a group.

  void add(const Deployment& deployment, const std::string& engagement, Bindings bindings);

  Casting journalled_;
  std::map<std::string, Bindings> written_;  ///< By engagement.
};

}  // namespace reparley
