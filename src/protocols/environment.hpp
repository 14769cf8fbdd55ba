#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "protocols/value.hpp"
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

  /// A row of one of the engagement's tables, as it was before this event.
  virtual Value lookup(std::string_view /*table*/, const std::string& /*key*/) { return {}; }

  /// A value from the deployment's `[values]`.
  virtual Value setting(std::string_view /*name*/) { return {}; }

  /// An external procedure's answer. An error ends the event as a dead letter. A driver that must
  /// wait for the answer gives an error of its own, and runs the event again once it has it.
  /// Only the message of `procedure-failed` may quote the program or the arguments.
  virtual Result<Value> call(std::string_view procedure, std::span<const Value> /*arguments*/) {
    return Error{"procedure-failed", "nothing answers for `" + std::string(procedure) + "`"};
  }

  /// How many messages the conversation keeps in a slot. The engine answers this itself.
  virtual std::size_t kept(std::string_view /*slot*/) { return 0; }

  /// The next number of one of the engagement's counters, from 1. The engine answers this itself.
  virtual Json next(std::string_view /*counter*/) { return {}; }

  /// Whether a computed value may be a secret, so that no error or log may quote one. The engine
  /// answers this itself.
  virtual bool has_secrets() const { return false; }

  /// True for the verifier alone, to which the time and random numbers are unknown values.
  virtual bool is_symbolic() const { return false; }

  /// Which way a condition on unknown values goes. Only a symbolic environment is ever asked.
  virtual bool choose() { return false; }
};

}  // namespace reparley
