#pragma once

#include <cstdint>
#include <string>

#include "support/spelling.hpp"

namespace reparley {

/// How much the agents may do in a search.
struct Bound {
  static constexpr std::uint32_t largest = 100;

  std::uint32_t conversations = 1;
  std::uint32_t repeat = 1;  ///< How often each message may be sent in each conversation.

  bool operator==(const Bound&) const = default;
};

inline std::string to_text(const Bound& bound) {
  return counted(bound.conversations, "conversation") + ", each message " +
         (bound.repeat == 1 ? "once" : "up to " + std::to_string(bound.repeat) + " times");
}

}  // namespace reparley
