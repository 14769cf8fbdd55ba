#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/engine/engine.hpp"

namespace reparley {

/// One thing that an observer of all parties would see.
struct Happening {
  enum class Kind {
    sent,     ///< An agent hands a message to its chain.
    wire,     ///< A chain sends a message to another.
    deliver,  ///< A chain hands a message to its agent.
    dead,     ///< An event ends as a dead letter.
  };

  Kind kind = Kind::sent;
  RoleId at = 0;  ///< Whose chain it happens in.
  std::string conversation;
  VersionId version = 0;  ///< Whose names `type` and the roles go by.
  RoleId from = 0;
  std::optional<RoleId> to;  ///< Empty if the type is unknown, or `init`.
  std::string type;
  Payload payload;
  const MessageRule* cause = nullptr;  ///< The agent's message that set it off, if one did.
  DeadLetter letter;                   ///< If it is dead.
};

/// An agent hands `event` to its chain, which may set it aside before it handles it.
Happening sending_of(const Engine& engine, const std::string& conversation, const Event& event);

/// A kept message becomes a dead letter.
Happening end_of(const Engine& engine, const std::string& conversation, const Held& held,
                 Error error);

/// What can be seen of `event`, which `engine` handled with this result.
std::vector<Happening> happenings_of(const Engine& engine, const std::string& conversation,
                                     const Event& event, const Result<Outcome, DeadLetter>& result);

}  // namespace reparley
