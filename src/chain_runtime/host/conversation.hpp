#pragma once

#include <string>

#include "chain_runtime/deployment/membership.hpp"
#include "chain_runtime/engine/state.hpp"

namespace reparley {

struct Conversation {
  const Engagement* engagement = nullptr;
  std::string name;
  std::string alias;  ///< What the agent calls it, once it is stored.
  VersionId version = 0;
  ConversationState state;  ///< Not used for "", whose state is its engagement's.
  bool stored = false;
  bool ended = false;  ///< Only its tombstone is left.

  bool is_setup() const { return name.empty(); }
  const std::string& name_for_agent() const { return stored ? alias : name; }
};

}  // namespace reparley
