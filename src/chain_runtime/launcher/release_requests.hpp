#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/releases.hpp"
#include "support/json.hpp"
#include "support/result.hpp"

/// What `deploy` and `rollback` say to a party on the control channel, and what it answers.
namespace reparley {

struct DeployRequest {
  Sources sources;       ///< With no `path` from afar, where the party's own holds.
  std::string occasion;  ///< The same in all requests of one command.
  bool trial = false;    ///< Only find out whether the party would take it.
};

Json encode(const DeployRequest& request);
Result<DeployRequest> decode_deploy_request(const Json& json);

/// Has the party record that a deploy was refused.
Json refusal_request(const Error& reason);
Result<std::string> decode_refusal_request(const Json& json);

Json rollback_request();
Json offer_request();

/// What a party has. It is the answer to each of the requests.
struct Offer {
  std::string party;
  std::string version;
  std::string digest;
  std::optional<std::string> before;  ///< The version that a rollback would go back to.
  std::vector<std::string> engagements;
};

Json encode(const Offer& offer);
Result<Offer> decode_offer(const Json& json);

}  // namespace reparley
