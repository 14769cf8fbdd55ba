#pragma once

#include <cstddef>

#include "protocols/protocol.hpp"

namespace reparley {

/// The memory that migrations may still fill with what they derive. Each version is a whole
/// protocol, and a map or a step can multiply what it is given, so a short file can ask for any
/// amount. Past the limit comes a `Refusal` with the code `limit`.
class Allowance {
 public:
  explicit Allowance(std::size_t bytes) : limit_(bytes) {}

  /// Refuses unless `count` things of this size would fit.
  void require(std::size_t bytes, std::size_t count) const;

  void spend(std::size_t bytes, std::size_t count = 1);

 private:
  std::size_t limit_;
  std::size_t spent_ = 0;
};

/// About how many bytes a copy takes.
std::size_t footprint(const Name& name);
std::size_t footprint(const Message& message);
std::size_t footprint(const Protocol& protocol);

}  // namespace reparley
