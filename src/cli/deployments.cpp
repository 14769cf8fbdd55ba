#include "cli/deployments.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace reparley {

std::optional<Deployment> load_deployment(const DeploymentOptions& options,
                                          Diagnostics& diagnostics) {
  auto deployment = read_deployment(options.file, diagnostics);
  if (deployment && !options.state.empty()) deployment->state = options.state;
  return deployment;
}

std::optional<DeploymentState> find_state(const DeploymentOptions& options,
                                          Diagnostics& diagnostics) {
  auto deployment = load_deployment(options, diagnostics);
  if (diagnostics.errors() > 0) return std::nullopt;
  std::vector<StateFile> files;
  for (const std::string& party : names_in(deployment->parties)) {
    std::string path = deployment->store_of(party);
    if (std::error_code ignored; std::filesystem::exists(path, ignored))
      files.push_back({party, std::move(path)});
  }
  if (!files.empty()) return DeploymentState{std::move(*deployment), std::move(files)};
  diagnostics.add({"no-state",
                   fmt::format("no party has a state file in {}", deployment->state),
                   {},
                   "run the deployment first, or give the `--state` that it ran with"});
  return std::nullopt;
}

}  // namespace reparley
