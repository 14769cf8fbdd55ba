#pragma once

#include <vector>

#include "protocols/environment.hpp"
#include "protocols/unknown.hpp"

namespace reparley::explorer {

/// Answers the engine's questions in every possible way, one way for each run of the same event.
class Oracle : public Environment {
 public:
  /// No event is run in more ways than this.
  static constexpr std::size_t most_branches = 4096;

  Instant now() override { return {}; }
  std::uint64_t random_bits() override { return 0; }
  void log(std::string_view /*line*/) override {}
  Result<Value> call(std::string_view /*procedure*/,
                     std::span<const Value> /*arguments*/) override {
    return unknown::value();
  }
  bool is_symbolic() const override { return true; }

  bool choose() override {
    if (asked_ == answers_.size()) answers_.push_back(true);
    return answers_[asked_++];
  }

  /// Prepares the next run. False when all ways have been run.
  bool advance() {
    while (!answers_.empty() && !answers_.back()) answers_.pop_back();
    if (!answers_.empty()) answers_.back() = false;
    asked_ = 0;
    return !answers_.empty();
  }

 private:
  std::vector<bool> answers_;
  std::size_t asked_ = 0;
};

}  // namespace reparley::explorer
