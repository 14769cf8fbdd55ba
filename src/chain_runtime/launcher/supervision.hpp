#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chain_runtime/launcher/hosting.hpp"
#include "chain_runtime/launcher/signals.hpp"

/// A process for each party. Its standard input is a socket to its supervisor, on which it reports
/// where it listens, its faults, or why it cannot go on, and answers each question once it is at
/// rest. A process that takes a killed one's place first hears where that one listened.
namespace reparley {

/// The command that makes a process call `serve_supervisor` for a party, at first or `again`.
using PartyCommand = std::function<std::vector<std::string>(const std::string& party, bool again)>;

/// The supervisor's side. The processes stop when the result is destroyed. One that a signal kills
/// is started again, unless it keeps dying (`party-died`).
Result<std::unique_ptr<Hosting>> host_in_processes(const std::vector<std::string>& parties,
                                                   const PartyCommand& command_for);

/// The party's side: runs it until it is told to stop, or its supervisor has gone. False if it
/// failed, which the supervisor tells the user.
bool serve_supervisor(const Setup& setup, const std::string& party, Signals& signals);

}  // namespace reparley
