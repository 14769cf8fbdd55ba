#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/launcher/release_requests.hpp"
#include "cli/deployments.hpp"

namespace reparley {

/// An operator's line to the running parties whose version is to change.
class Switchboard {
 public:
  /// Calls each party that the options choose. One that is named must answer, and so must some
  /// member of a group that is named; any other may be down. Empty if it has added an error.
  static std::optional<Switchboard> open(const ReachOptions& options, const Deployment& deployment,
                                         Diagnostics& diagnostics);

  /// What each had when it answered, in the deployment's order.
  const std::vector<Offer>& offers() const { return offers_; }
  std::vector<std::string> parties() const;

  bool runs_here(const std::string& party) const;
  Result<Offer> ask(const std::string& party, const Json& request) const;

 private:
  Switchboard(const Deployment& deployment, std::optional<SecretKey> secret)
      : deployment_(deployment), secret_(std::move(secret)) {}

  const Deployment& deployment_;
  std::optional<SecretKey> secret_;
  std::vector<Offer> offers_;
};

/// What a command has changed, and what it could not.
struct Changes {
  std::vector<Offer> offers;
  Diagnostics diagnostics;

  void add(Result<Offer> answer);
};

/// A line for each party, `PARTY VERB VERSION`, and then the diagnostics. A party's refusal gives
/// `Exit::refused`.
Exit report(const Changes& changes, std::string_view verb, Format format);

}  // namespace reparley
