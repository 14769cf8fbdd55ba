#include "chain_runtime/launcher/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chain_runtime/deployment/provisions.hpp"

namespace reparley {

Result<std::shared_ptr<const Setup>> set_up(Sources sources, const std::string& state,
                                            const Compiler& compile) {
  Diagnostics diagnostics;
  auto deployment = parse_deployment(sources.deployment, sources.path, diagnostics);
  if (!deployment || diagnostics.errors() > 0) return first_error(diagnostics);
  deployment->state = state;
  auto program = compile(sources.spec, *deployment, diagnostics);
  auto members = program ? resolve_memberships(*deployment, *program, diagnostics) : std::nullopt;
  if (!members) return first_error(diagnostics);
  return std::make_shared<const Setup>(
      Setup{std::move(sources), *std::move(deployment), std::move(program), *std::move(members)});
}

const Deployment::Party& Posting::written() const {
  return *find_named(deployment().parties, member.name.text);
}

Result<std::unique_ptr<const Posting>> posting_of(std::shared_ptr<const Setup> setup,
                                                  const std::string& party) {
  const Membership* found = find_named(setup->members, party);
  if (!found) return Error{"unknown-party", fmt::format("there is no party `{}`", party)};
  Membership member = *found;
  Diagnostics diagnostics;
  provide_for(member, setup->deployment, *setup->program, diagnostics);
  if (diagnostics.errors() > 0) return first_error(diagnostics);
  return std::make_unique<const Posting>(Posting{std::move(setup), std::move(member)});
}

Error first_error(const Diagnostics& diagnostics) {
  const auto first = std::ranges::find(diagnostics.all(), Severity::error, &Diagnostic::severity);
  return {first->code, first->message};
}

}  // namespace reparley
