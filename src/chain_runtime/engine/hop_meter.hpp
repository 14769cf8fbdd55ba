#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "chain_runtime/engine/event.hpp"

namespace reparley {

/// Stops a loop that branches. An envelope counts only the hops on its own way, and if each hop
/// causes two more, the hop limit is an astronomical number of messages away. So each party also
/// counts what one origin has sent through it. Nothing is lost if it forgets, so it is not stored.
class HopMeter {
 public:
  /// Raises the envelope's `hops` to the number of arrivals that its origin has caused here.
  /// `engagement` tells apart origins of one role and serial.
  void charge(Envelope& envelope, const std::string& engagement);

 private:
  std::unordered_map<std::string, std::uint32_t> arrivals_;
};

}  // namespace reparley
