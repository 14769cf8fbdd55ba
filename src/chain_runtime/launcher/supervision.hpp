#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chain_runtime/launcher/hosting.hpp"
#include "chain_runtime/launcher/setup.hpp"
#include "chain_runtime/launcher/signals.hpp"

/// A process for each party. Its standard input is a socket to its supervisor, on which it reports
/// where it listens, its faults, or why it cannot go on, and answers each question once it is at
/// rest. Each process first hears what the files held when the supervisor read them, and where a
/// killed one before it listened.
namespace reparley {

/// The command that makes a process call `serve_supervisor` for a party.
using PartyCommand = std::function<std::vector<std::string>(const std::string& party)>;

/// The supervisor's side. The processes stop when the result is destroyed, which `files` must
/// outlive. One that a signal kills is started again, unless it keeps dying (`party-died`).
Result<std::unique_ptr<Hosting>> host_in_processes(const Sources& files,
                                                   const std::vector<std::string>& parties,
                                                   const PartyCommand& command_for);

using SetupMaker = std::function<Result<std::shared_ptr<const Setup>>(const Sources& files)>;

/// The party's side: runs it until it is told to stop, or its supervisor has gone. False if it
/// failed, which the supervisor tells the user.
bool serve_supervisor(const SetupMaker& make_setup, const Compiler& compile,
                      const std::string& party, Signals& signals);

}  // namespace reparley
