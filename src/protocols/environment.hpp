#pragma once

#include <cstdint>
#include <string_view>

#include "support/duration.hpp"

namespace reparley {

/// All that a procedure can learn of, or do to, the world outside its message. A running party
/// gives it the real one; a simulation, one that repeats.
class Environment {
 public:
  virtual ~Environment() = default;

  virtual Instant now() = 0;
  virtual std::uint64_t random_bits() = 0;
  virtual void log(std::string_view line) = 0;

  /// True for the verifier alone, to which the time and random numbers are unknown values.
  virtual bool is_symbolic() const { return false; }

  /// Which way a condition on unknown values goes. Only a symbolic environment is ever asked.
  virtual bool choose() { return false; }
};

}  // namespace reparley
