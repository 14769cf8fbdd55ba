#include "cli/switchboard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "chain_runtime/launcher/operator.hpp"
#include "chain_runtime/launcher/whereabouts.hpp"
#include "cli/setups.hpp"
#include "cli/views/findings.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

bool means_down(const Error& error) {
  return error.code == "not-running" || error.code == "unreachable";
}

/// Reports each of `names`, or with no name the deployment, if all that it stands for are `down`.
void insist_on(const std::vector<std::string>& names, const std::map<std::string, Error>& down,
               const Deployment& deployment, Diagnostics& diagnostics) {
  if (names.empty() && down.size() == deployment.parties.size()) {
    diagnostics.add({"not-running",
                     fmt::format("no party is running on {}, or answers at a `control` address",
                                 deployment.state),
                     {},
                     "run the deployment first, or give the `--state` that it runs with"});
  }
  for (const std::string& name : names) {
    const std::vector<std::string> called = deployment.parties_called(name);
    const auto is_down = [&](const std::string& party) { return down.contains(party); };
    if (called.empty() || !std::ranges::all_of(called, is_down)) continue;
    const auto& [code, message] = down.at(called.front());
    diagnostics.add({code, message});
  }
}

bool is_partys_refusal(const Diagnostic& diagnostic) {
  const std::string& code = diagnostic.code;
  return code == "bad-upgrade" || code == "restart-needed" || code == "bad-rollback";
}

Exit exit_after(const Changes& changes) {
  Diagnostics others;
  for (const Diagnostic& each : changes.diagnostics.all()) {
    if (!is_partys_refusal(each)) others.add(each);
  }
  const bool refused = others.errors() < changes.diagnostics.errors();
  return std::max(exit_for(others), refused ? Exit::refused : Exit::fine);
}

}  // namespace

std::optional<Switchboard> Switchboard::open(const ReachOptions& options,
                                             const Deployment& deployment,
                                             Diagnostics& diagnostics) {
  const auto secret = find_operator_secret(options.secret);
  if (!secret) {
    diagnostics.add({secret.error().code, secret.error().message});
    return std::nullopt;
  }
  Switchboard board(deployment, *secret);
  const std::size_t errors = diagnostics.errors();
  std::map<std::string, Error> down;
  for (const auto& party : choose_parties(options.parties, options.file, deployment, diagnostics)) {
    if (auto offer = board.ask(party, offer_request())) {
      board.offers_.push_back(*std::move(offer));
    } else if (means_down(offer.error())) {
      down.emplace(party, offer.error());
    } else {
      diagnostics.add({offer.error().code, offer.error().message});
    }
  }
  insist_on(options.parties, down, deployment, diagnostics);
  if (diagnostics.errors() > errors) return std::nullopt;
  return board;
}

std::vector<std::string> Switchboard::parties() const {
  std::vector<std::string> names;
  names.reserve(offers_.size());
  for (const Offer& offer : offers_) names.push_back(offer.party);
  return names;
}

bool Switchboard::runs_here(const std::string& party) const {
  return find_running(deployment_.state, party).has_value();
}

Result<Offer> Switchboard::ask(const std::string& party, const Json& request) const {
  const auto answer = ask_party(deployment_, party, secret_, request);
  auto offer = answer ? decode_offer(*answer) : answer.error();
  if (!offer || offer->party == party) return offer;
  return Error{"unknown-party", fmt::format("what answers for `{}` is `{}`", party, offer->party)};
}

void Changes::add(Result<Offer> answer) {
  if (answer) return offers.push_back(*std::move(answer));
  diagnostics.add({answer.error().code, answer.error().message});
}

Exit report(const Changes& changes, std::string_view verb, Format format) {
  if (format == Format::json) {
    ListBuilder parties;
    for (const Offer& offer : changes.offers)
      parties.add(ObjectBuilder().add("party", offer.party).add("version", offer.version).build());
    write_out(findings_report(changes.diagnostics).add("parties", parties.take()).text() + "\n");
  } else {
    for (const Offer& offer : changes.offers)
      write_out(printable(fmt::format("{} {} {}", offer.party, verb, offer.version)) + "\n");
    write_err(render(changes.diagnostics));
  }
  return exit_after(changes);
}

}  // namespace reparley
