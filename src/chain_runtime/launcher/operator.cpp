#include "chain_runtime/launcher/operator.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "chain_runtime/launcher/whereabouts.hpp"

namespace reparley {
namespace {

Result<ControlAccess> access_to(const Deployment& deployment, const std::string& party,
                                const std::optional<SecretKey>& secret) {
  const Deployment::Party* written = find_named(deployment.parties, party);
  if (!written) return Error{"unknown-party", fmt::format("there is no party `{}`", party)};
  if (const auto here = find_running(deployment.state, party)) return here->control;
  const std::string absent = fmt::format("`{}` is not running on {}", party, deployment.state);
  if (!written->control) return Error{"not-running", absent + ", and has no `control` address"};
  if (secret) return ControlAccess{written->control->reach, {*secret, written->key.value()}};
  return Error{"missing-secret",
               fmt::format("{}, and {} needs an operator's secret: give `--secret FILE`, or set {}",
                           absent, written->control->reach.text, operator_secret_variable)};
}

}  // namespace

Result<std::optional<SecretKey>> find_operator_secret(const std::string& file) {
  const char* text = std::getenv(operator_secret_variable);
  if (file.empty() && (text == nullptr || *text == '\0')) return std::nullopt;
  const auto secret =
      file.empty() ? SecretKey::from_environment(operator_secret_variable) : SecretKey::read(file);
  if (!secret) return secret.error();
  return *secret;
}

Result<Json> ask_party(const Deployment& deployment, const std::string& party,
                       const std::optional<SecretKey>& secret, const Json& request,
                       Duration time_limit) {
  const auto access = access_to(deployment, party, secret);
  if (!access) return access.error();
  auto answer = ask(*access, request, time_limit);
  if (answer) return answer;
  return Error{answer.error().code, fmt::format("{}: {}", party, answer.error().message)};
}

}  // namespace reparley
