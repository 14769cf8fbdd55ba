#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/deployment/deployment.hpp"
#include "chain_runtime/store/history.hpp"
#include "cli/output.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// What every command on a deployment takes.
struct DeploymentOptions {
  std::string file;
  std::string state;  ///< Empty for the folder that the file names.
  Format format = Format::text;
};

/// As `read_deployment`, with the state folder that the options ask for.
std::optional<Deployment> load_deployment(const DeploymentOptions& options,
                                          Diagnostics& diagnostics);

/// What the commands that look at parties take.
struct InspectionOptions : DeploymentOptions {
  std::vector<std::string> parties;  ///< Or groups. Empty for all.
};

/// What the commands take that may have to call a party on another machine.
struct ReachOptions : InspectionOptions {
  std::string secret;  ///< The file of an operator's key.
};

/// Those that `names` gives, by themselves or by their group, or else all; in the file's order.
std::vector<std::string> choose_parties(const std::vector<std::string>& names,
                                        const std::string& file, const Deployment& deployment,
                                        Diagnostics& diagnostics);

/// The party's state file, if it has one here.
std::optional<StateFile> find_state_file(const Deployment& deployment, const std::string& party);

Diagnostic no_state_in(const Deployment& deployment);

/// A deployment that has run, with the state files of the chosen parties that have one here.
struct DeploymentState {
  Deployment deployment;
  std::vector<StateFile> files;
};

/// Needs no specification. Empty if it has added an error.
std::optional<DeploymentState> find_state(const InspectionOptions& options,
                                          Diagnostics& diagnostics);

}  // namespace reparley
