#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "verification/simulation/simulator.hpp"

namespace reparley::testing {

using Words = std::vector<std::string>;

/// A specification in a simulator, with what has happened as plain words.
class Scenario {
 public:
  explicit Scenario(std::string_view specification, const Words& speaks = {});

  /// `said` is a role and a message type: "Payer payMsg".
  Scenario& send(std::string_view said, std::string_view body = "{}",
                 const std::string& conversation = "c1");
  Simulator& simulator() { return *simulator_; }
  const Program& program() const { return *program_; }

  const std::vector<Happening>& happenings() const { return happenings_; }
  Words wire() const;       ///< Types.
  Words delivered() const;  ///< Types.
  Words bodies() const;     ///< Of the deliveries.
  Words dead() const;       ///< Codes.

  /// In conversation "c1".
  std::string state_of(std::string_view commitment) const;

 private:
  std::unique_ptr<const Program> program_;
  std::vector<Happening> happenings_;
  std::unique_ptr<Simulator> simulator_;
};

}  // namespace reparley::testing
