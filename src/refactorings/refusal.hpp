#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "support/diagnostic.hpp"

namespace reparley {

/// Thrown by a step's checks and caught by the migration runner, so that a refactoring reads as a
/// plain list of its preconditions.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(Diagnostic diagnostic)
      : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// A precondition fails. With no `place`, the whole step is blamed.
[[noreturn]] inline void refuse(std::string message, std::string fix = "", Place place = {}) {
  throw Refusal({"refused", std::move(message), std::move(place), std::move(fix)});
}

}  // namespace reparley
