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

/// A deployment that has run, with the state files of those parties that have one here.
struct DeploymentState {
  Deployment deployment;
  std::vector<StateFile> files;
};

/// Needs no specification. Empty if it has added an error.
std::optional<DeploymentState> find_state(const DeploymentOptions& options,
                                          Diagnostics& diagnostics);

}  // namespace reparley
