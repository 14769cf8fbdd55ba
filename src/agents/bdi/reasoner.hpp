#pragma once

#include <reparley/agent.hpp>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "agents/bdi/attempt.hpp"
#include "agents/bdi/mailbox.hpp"
#include "agents/bdi/plan_library.hpp"
#include "agents/bdi/pursuit.hpp"
#include "agents/bdi/waiters.hpp"
#include "agents/deadline.hpp"

namespace reparley::agents::detail {

/// An agent's beliefs, plans and intentions, and how events move them on. It never waits.
///
/// Plans run only in `pursue`, and one at a time; everything else just makes them ready.
class Reasoner {
 public:
  using FailureHandler = std::function<void(const Error&)>;

  explicit Reasoner(Connection& connection) : connection_(connection) {}
  Reasoner(const Reasoner&) = delete;
  Reasoner& operator=(const Reasoner&) = delete;
  ~Reasoner();

  Connection& connection() { return connection_; }
  Beliefs& beliefs() { return beliefs_; }
  PlanLibrary& plans() { return plans_; }
  Mailbox& mailbox() { return mailbox_; }
  void on_failure(FailureHandler handler) { on_failure_ = std::move(handler); }

  Intention adopt(AnyGoal goal);
  void drop(Pursuit& pursuit);

  /// Runs plans until each has ended or waits. False if there was nothing to run.
  bool pursue();

  /// These three are for when `pursue` has left every plan waiting.
  void perceive(Message message);
  void perceive(DeadLetter letter);
  void perceive_storage_and_time(Deadline now);

  /// How many messages and dead letters it has perceived.
  std::uint64_t arrivals() const { return arrivals_; }

  /// When `perceive_storage_and_time` next has a plan to wake, unless the connection has news.
  Deadline next_wake_time() const;

  void request_stop() { stop_requested_ = true; }
  bool stop_requested() const { return stop_requested_; }
  bool take_stop_request() { return std::exchange(stop_requested_, false); }

 private:
  void advance(Pursuit& pursuit);
  void select_plan(Pursuit& pursuit);
  void execute(Attempt& attempt);
  void end(Attempt& attempt);
  void conclude(Pursuit& pursuit);

  void await(Attempt& attempt, const Topic& topic);
  void await(Attempt& attempt, Storage storage);
  void await(Attempt& attempt, const AnyGoal& goal);
  void wake(Attempt& attempt, Attempt::Outcome outcome = {});

  Attempt* sender_of(const Topic& topic) const;

  Connection& connection_;
  Beliefs beliefs_;
  PlanLibrary plans_;
  Mailbox mailbox_;
  std::uint64_t arrivals_ = 0;
  FailureHandler on_failure_;
  bool stop_requested_ = false;

  Waiters<Topic> for_message_;
  Waiters<std::uint64_t> for_storage_;
  Waiters<Deadline> for_deadline_;

  std::uint64_t adopted_ = 0;
  std::map<std::uint64_t, std::shared_ptr<Pursuit>> intentions_;  ///< Subgoals hang below these.
  std::deque<std::shared_ptr<Pursuit>> ready_;
};

}  // namespace reparley::agents::detail
