#pragma once

#include <cstdint>
#include <vector>

#include "chain_runtime/engine/event.hpp"
#include "chain_runtime/engine/rules.hpp"
#include "protocols/facts.hpp"
#include "protocols/payload.hpp"

/// All that a chain remembers: plain values that its driver may copy, compare and store.
namespace reparley {

/// What the agent may have had in mind at its last send. Messages cross, so a chain cannot know
/// which deliveries its agent has seen; it keeps each reading under which every send was legal.
struct AgentPast {
  struct Way {
    std::uint32_t seen = 0;  ///< How many of `deliveries` it has seen, at least.
    Facts facts;

    auto operator<=>(const Way&) const = default;
  };

  /// Never empty.
  std::vector<Way> ways = {Way{}};

  /// The deliveries that some way has not seen, oldest first, each merged with those before it.
  std::vector<Facts> deliveries;

  bool operator==(const AgentPast&) const = default;
};

struct ConversationState {
  Facts known;  ///< Of every message that has passed this chain.
  AgentPast agent;
  Variables variables;
  std::vector<Held> kept;    ///< Of all slots, oldest first.
  std::vector<Held> timers;  ///< Those that run, by name.

  bool operator==(const ConversationState&) const = default;
};

struct EngagementState {
  /// The conversation "", in which `init` runs. Every other one sees its facts and variables.
  ConversationState setup;

  /// The newest version for whose migration `init` has reached the top.
  VersionId ready = 0;

  /// Whether `init` is under way for the migration after that.
  bool initiating = false;

  bool operator==(const EngagementState&) const = default;
};

}  // namespace reparley
