#pragma once

#include <reparley/message.hpp>

#include <stdexcept>
#include <string>

namespace reparley::agents {

/// What this library throws. `what()` is for people.
class Error : public std::runtime_error {
 public:
  Error(std::string code, const std::string& message);

  /// For programs: a token that never changes, such as "timeout".
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

/// A dead letter, as thrown in the plan that sent the message. It has the letter's code.
class Refusal : public Error {
 public:
  explicit Refusal(DeadLetter letter);

  const DeadLetter& letter() const { return letter_; }

 private:
  DeadLetter letter_;
};

}  // namespace reparley::agents
