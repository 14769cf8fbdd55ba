#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "chain_runtime/launcher/setup.hpp"
#include "cli/deployments.hpp"
#include "verification/cast.hpp"

/// From a deployment to what its parties run, for `run` and `deploy` alike.
namespace reparley {

/// Loads the specification of the deployment that was read from `file`, and holds each to the
/// other. Gives nothing if `diagnostics` holds an error.
std::shared_ptr<const Setup> load_setup(const std::string& file, const Deployment& deployment,
                                        Diagnostics& diagnostics);

/// The launcher's `Compiler`.
std::unique_ptr<const Program> compile_applied(const std::string& spec,
                                               const Deployment& deployment,
                                               Diagnostics& diagnostics);

using MemberCheck = std::function<void(const Deployment::Party&, const Membership&)>;

/// The members of a group share their mistakes, so it stops at the first member for which `check`
/// adds an error.
void check_members(const Setup& setup, const std::vector<std::string>& parties,
                   const Diagnostics& diagnostics, const MemberCheck& check);

/// Who speaks what, in each engagement of these parties.
std::set<Cast> casts_in(const Setup& setup, const std::vector<std::string>& parties);

}  // namespace reparley
