#pragma once

#include <reparley/beliefs.hpp>
#include <reparley/connection.hpp>
#include <reparley/error.hpp>
#include <reparley/intention.hpp>
#include <reparley/message.hpp>
#include <reparley/plan.hpp>

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <typeindex>
#include <utility>
#include <vector>

namespace reparley::agents {

/// The agent keeps a body for as long as it lives, so a lambda's captures outlast every wait.
template <class Goal>
using Body = std::function<Plan(Self&, Goal&)>;

/// Whether a plan applies now.
template <class Goal>
using Context = std::function<bool(const Beliefs&, const Goal&)>;

namespace detail {

/// A plan for goals of any type.
struct AnyPlan {
  std::function<Plan(Self&, void*)> body;
  std::function<bool(const Beliefs&, void*)> applies;
};

template <class Goal>
AnyPlan any_plan(Body<Goal> body, Context<Goal> context) {
  return {[body = std::move(body)](Self& self, void* goal) {
            return body(self, *static_cast<Goal*>(goal));
          },
          [context = std::move(context)](const Beliefs& beliefs, void* goal) {
            return !context || context(beliefs, *static_cast<Goal*>(goal));
          }};
}

}  // namespace detail

/// A belief-desire-intention agent. Use it from one thread at a time.
///
/// A goal is a value of any type. The plans for that type are tried in the order added, each at
/// most once and only while its context holds, until one succeeds or none is left.
class Agent {
 public:
  /// The connection must outlive the agent.
  Agent(std::string name, Connection& connection);
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;

  /// Drops every goal, and lists any unclaimed messages on standard error.
  ~Agent();

  Beliefs& beliefs();

  /// Adds a plan. A dead letter that no running plan caused is a goal of type `DeadLetter`.
  template <class Goal>
  void plan_for(Body<Goal> body, Context<Goal> context = {}) {
    static_assert(!std::is_same_v<Goal, Message>, "a plan for messages is added with plan_on");
    add_plan(typeid(Goal), "", detail::any_plan(std::move(body), std::move(context)));
  }

  /// Adds a plan that starts on each message of this type, from any chain, that no plan waits for.
  void plan_on(std::string message_type, Body<Message> body, Context<Message> context = {});

  template <class Goal>
  Intention adopt(Goal goal) {
    return adopt_any(detail::owned_goal(std::move(goal)));
  }

  /// Says whom to tell when a goal, other than a subgoal, proves unachievable.
  /// Until then, the agent prints a line on standard error.
  void on_failure(std::function<void(const Error&)> handler);

  /// Reasons until `stop`, and blocks while there is nothing to do.
  void run();

  /// Like `run`, but also returns once the intention has finished.
  GoalStatus run_until(const Intention& intention);

  /// One reasoning cycle, which blocks for at most `timeout`. For a program with its own loop.
  /// False after a `stop`.
  bool step(Timeout timeout);

  /// Makes the current `run` or `step`, or else the next, return before it takes another message.
  void stop();

  /// Removes the messages that no plan has wanted so far, oldest first, and lets the next cycle
  /// acknowledge them. With more than 10,000 of them, reasoning throws `limit`.
  std::vector<Message> take_unclaimed();

 private:
  void add_plan(std::type_index goal, std::string message_type, detail::AnyPlan plan);
  Intention adopt_any(detail::AnyGoal goal);

  class Cycle;
  std::unique_ptr<Cycle> cycle_;
};

}  // namespace reparley::agents
