#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chain_runtime/launcher/hosting.hpp"
#include "chain_runtime/launcher/signals.hpp"

/// A process for each party. Its standard input is a socket to its supervisor, on which it reports
/// where it listens or why it cannot go on, and answers each question once it is at rest.
namespace reparley {

/// The command that makes a process call `serve_supervisor` for a party.
using PartyCommand = std::function<std::vector<std::string>(const std::string& party)>;

/// The supervisor's side. The processes stop when the result is destroyed.
Result<std::unique_ptr<Hosting>> host_in_processes(const std::vector<std::string>& parties,
                                                   const PartyCommand& command_for);

/// The party's side: runs it until it is told to stop, or its supervisor has gone. False if it
/// failed, which the supervisor tells the user.
bool serve_supervisor(const Setup& setup, const std::string& party, Signals& signals);

}  // namespace reparley
