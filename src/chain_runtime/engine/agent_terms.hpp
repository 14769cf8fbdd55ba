#pragma once

#include <optional>
#include <string_view>

#include "chain_runtime/engine/engine.hpp"

/// Reactions that an agent on the first version has taken over from its chain.
namespace reparley {

/// Whether this seat leaves the interceptor to its agent.
bool is_left_to_agent(const Seat& seat, const InterceptorRule& rule);

/// Whether a reaction sends its own trigger on, so that the message is the same with or without it.
bool passes_on(const InterceptorRule& rule);

/// A message that the agent sends in place of a reaction of the first layer.
struct TakenOver {
  Heading heading;
  std::size_t position = 0;

  /// The message of the agent's own version that this one replaces, if it does.
  const MessageRule* replaces = nullptr;
};

std::optional<TakenOver> find_taken_over(const Program& program, const Seat& seat,
                                         std::string_view type);

}  // namespace reparley
