#pragma once

#include <set>
#include <vector>

#include "verification/explorer/budget.hpp"
#include "verification/explorer/fault.hpp"

namespace reparley::explorer {

/// Holds each version's facts at rest against the next version's: propositions must agree with what
/// `map` makes of them, and live commitments must be no weaker.
class MeaningCheck {
 public:
  MeaningCheck(const Setting& setting, Budget& budget);

  /// `facts` are what all the chains know together.
  std::vector<Fault> faults_in(Facts facts) const;

 private:
  void catch_up(VersionId old, Facts& facts) const;
  void check_propositions(VersionId old, const Facts& facts, std::vector<Fault>& faults) const;
  std::optional<Fault::Kind> weakness_of(const CommitmentRule& old, const Facts& facts) const;

  const Program& program_;
  Budget& budget_;

  /// Versions before this one are spoken by nobody.
  VersionId oldest_spoken_;

  /// The facts that an agent can change without their own version's hearing of it, since that agent
  /// has upgraded. They are whatever the later version says.
  std::set<FactId> unheard_;
};

}  // namespace reparley::explorer
