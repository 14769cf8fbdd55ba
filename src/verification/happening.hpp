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
  DeadLetter letter;  ///< If it is dead.
};

/// What can be seen of `event`, which `engine` handled with this result.
std::vector<Happening> happenings_of(const Engine& engine, const std::string& conversation,
                                     const Event& event, const Result<Outcome, DeadLetter>& result);

}  // namespace reparley
