#pragma once

#include <optional>
#include <string>

#include "chain_runtime/launcher/hosting.hpp"
#include "chain_runtime/transport/control.hpp"

namespace reparley {

/// What a running party publishes in its lock file, for the same user's other processes.
struct Whereabouts {
  Listening listening;
  ControlAccess control;  ///< Its keys are made for this run alone.
};

std::string lock_of(const std::string& state_folder, const std::string& party);

/// The text of the lock file.
std::string to_text(const Whereabouts& whereabouts);

/// Nothing unless the party runs on this folder, and listens.
std::optional<Whereabouts> find_running(const std::string& state_folder, const std::string& party);

}  // namespace reparley
