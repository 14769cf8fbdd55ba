#pragma once

#include <reparley/error.hpp>

#include <memory>
#include <optional>

namespace reparley::agents {

/// Nothing in this namespace is for programs to use.
namespace detail {
struct Pursuit;
class Reasoner;
}  // namespace detail

enum class GoalStatus {
  waiting,            ///< Adopted, and no plan has started.
  trying_to_achieve,  ///< A plan is under way.
  plan_failed,        ///< The last plan failed, and the next has not started.
  achieved,
  unachievable,  ///< No plan is left.
  no_longer_desired,
};

/// A view of a goal that an agent has adopted. The agent pursues it whether or not this is kept,
/// and this may outlive the agent.
class Intention {
 public:
  GoalStatus status() const;

  /// Whether it is achieved, unachievable or no longer desired.
  bool finished() const;

  /// Why it is unachievable, if it is.
  std::optional<Error> failure() const;

  /// Gives up the goal and its subgoals, unless it has finished. None of their plans gets past a
  /// `co_await` again, and the agent's next step destroys their variables, innermost first.
  void drop() const;

 private:
  friend class detail::Reasoner;
  explicit Intention(std::shared_ptr<detail::Pursuit> pursuit);

  std::shared_ptr<detail::Pursuit> pursuit_;
};

}  // namespace reparley::agents
