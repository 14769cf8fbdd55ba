#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "refactorings/chain/layered_chains.hpp"

namespace reparley::library {

/// All that the receiver's chain may do with a message, at once or later, whichever way each
/// condition goes.
struct Receipt {
  bool reaches_agent = false;  ///< As itself or as another message.

  /// What goes on the wire, each with its `NetEdit::effect`. An agent that is reached is taken to
  /// pass the body on, in any message of its own.
  std::map<Name, std::string> sends;

  std::vector<const Interceptor*> reactions;  ///< From the top.
};

/// With the earlier migrations and the steps so far, and agents that speak the first version. It
/// points into `chains`.
Receipt receipt_of(const Message& message, const LayeredChains& chains);

/// The first procedure that the reactions call for its effect, or that is not built in.
std::optional<Name> procedure_called_in(const Receipt& receipt);

}  // namespace reparley::library
