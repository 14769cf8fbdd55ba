#pragma once

#include <set>

#include "refactorings/draft.hpp"

namespace reparley::library {

/// All that the receiver's chain may do with a message, whichever way each condition goes.
struct Receipt {
  bool reaches_agent = false;  ///< As itself or as another message.
  std::set<Name> sends;        ///< On the wire.
};

/// With the earlier migrations and the steps so far, and agents that speak the first version.
Receipt receipt_of(const Message& message, const Draft& draft);

}  // namespace reparley::library
