#pragma once

#include <reparley/agent.hpp>

#include <deque>
#include <map>
#include <string>
#include <typeindex>
#include <utility>

namespace reparley::agents::detail {

/// What plans are looked up by: a goal's type and, for an arrived message, the message's type.
using Trigger = std::pair<std::type_index, std::string>;

/// A plan never moves once added, since a running lambda refers to its captures there.
class PlanLibrary {
 public:
  void add(Trigger trigger, AnyPlan plan) { plans_[std::move(trigger)].push_back(std::move(plan)); }

  /// The plan that was added for the trigger after `index` others, or null.
  const AnyPlan* find(const Trigger& trigger, std::size_t index) const {
    const auto found = plans_.find(trigger);
    if (found == plans_.end() || index >= found->second.size()) return nullptr;
    return &found->second[index];
  }

 private:
  std::map<Trigger, std::deque<AnyPlan>> plans_;
};

}  // namespace reparley::agents::detail
