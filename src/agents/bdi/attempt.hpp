#pragma once

#include <reparley/agent.hpp>
#include <reparley/plan.hpp>

#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <optional>
#include <variant>

#include "agents/bdi/mailbox.hpp"
#include "agents/bdi/waiters.hpp"
#include "agents/deadline.hpp"

namespace reparley::agents::detail {

struct Storage {};

/// What a plan waits for: a message, the storage of its own messages, or a subgoal.
struct Request {
  std::variant<Topic, Storage, AnyGoal> awaited;
  Timeout limit = forever;
};

/// One plan at work on one goal.
class Attempt {
 public:
  /// Where a waiting plan is listed. Waking it takes it off every list.
  struct Tickets {
    std::optional<Waiters<Topic>::Ticket> message;
    std::optional<Waiters<std::uint64_t>::Ticket> storage;
    std::optional<Waiters<Deadline>::Ticket> deadline;
  };

  /// Runs nothing of the body yet.
  Attempt(Pursuit& pursuit, const AnyPlan& plan);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;
  ~Attempt();

  Pursuit& pursuit() const { return pursuit_; }

  /// Runs the body to its next wait, and returns that. After the body comes one last wait, for
  /// storage. Null once the plan has succeeded, or has a `failure`.
  const Request* proceed();
  const std::exception_ptr& failure() const { return failure_; }

  const Request& request() const { return *request_; }
  Tickets& tickets() { return tickets_; }
  Pursuit* subgoal() const { return subgoal_.get(); }
  void wait_for(std::shared_ptr<Pursuit> subgoal) { subgoal_ = std::move(subgoal); }

  /// Ends the wait, with what the `co_await` is to give or throw. Drops an unfinished subgoal.
  using Outcome = std::variant<Message, std::exception_ptr>;
  void end_wait(Outcome outcome);

  /// The body's side of `proceed` and `end_wait`.
  void suspend(std::shared_ptr<const Request> request) { request_ = std::move(request); }
  Message resume();
  void fail(std::exception_ptr failure) { failure_ = std::move(failure); }

  void note_sent(Topic topic, std::uint64_t number);
  void inherit_sent(const Attempt& child);

  /// The number of the last message that the plan answers for, or of the last on a topic; or 0.
  std::uint64_t last_sent() const { return sent_.empty() ? 0 : sent_.back().number; }
  std::uint64_t last_sent(const Topic& topic) const;

  void stop_agent_at_end() { stops_agent_ = true; }

 private:
  struct Sent {
    Topic topic;
    std::uint64_t number;
  };

  void drop_subgoal();

  Pursuit& pursuit_;
  Self self_;
  std::deque<Sent> sent_;
  bool stops_agent_ = false;

  std::shared_ptr<const Request> request_;
  Tickets tickets_;
  std::shared_ptr<Pursuit> subgoal_;
  Outcome outcome_;
  std::exception_ptr failure_;

  Plan plan_;  ///< Last, because destructors in the body may still use `self_`.
};

}  // namespace reparley::agents::detail
