#pragma once

#include <reparley/intention.hpp>
#include <reparley/plan.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "agents/bdi/attempt.hpp"
#include "agents/bdi/plan_library.hpp"

namespace reparley::agents::detail {

/// A goal and how far the agent has got with it: what an `Intention` is a view of.
struct Pursuit : std::enable_shared_from_this<Pursuit> {
  Pursuit(Reasoner& owner, AnyGoal desired);

  bool finished() const;

  /// The goal, if it is a `Goal`.
  template <class Goal>
  Goal* goal_as() const {
    return goal.type == typeid(Goal) ? static_cast<Goal*>(goal.value.get()) : nullptr;
  }

  /// The pursuit of the subgoal that the current plan waits for, or null.
  Pursuit* subgoal() const { return attempt ? attempt->subgoal() : nullptr; }

  /// Why the goal is unachievable: as thrown in a parent, and as told to the program.
  std::exception_ptr cause() const;
  Error failure() const;

  Reasoner& reasoner;
  AnyGoal goal;
  Trigger trigger;
  GoalStatus status = GoalStatus::waiting;

  std::uint64_t number = 0;   ///< In the order of adoption, unless it is a subgoal.
  Attempt* parent = nullptr;  ///< Null unless it is a subgoal.
  std::size_t depth = 0;

  std::set<const AnyPlan*> tried;
  std::exception_ptr last_failure;
  std::unique_ptr<Attempt> attempt;  ///< After `goal`, which its plan refers to until destroyed.
};

}  // namespace reparley::agents::detail
