#include "agents/bdi/reasoner.hpp"

#include <fmt/core.h>

#include <cassert>
#include <exception>
#include <variant>

namespace reparley::agents::detail {
namespace {

/// Makes endless recursion an error. Dropping a goal also recurses this deep.
constexpr std::size_t max_subgoal_depth = 1000;

std::exception_ptr timeout_of(const Request& request) {
  const auto* topic = std::get_if<Topic>(&request.awaited);
  const std::string missed = topic
                                 ? fmt::format("no {} came in {}", topic->type, topic->conversation)
                                 : "the chain did not store what was sent";
  return std::make_exception_ptr(
      Error("timeout", fmt::format("{} within {} ms", missed, request.limit.count())));
}

}  // namespace

// A loop, because a destructor in a plan can adopt another goal.
Reasoner::~Reasoner() {
  while (!intentions_.empty()) {
    const std::shared_ptr<Pursuit> pursuit = intentions_.begin()->second;
    pursuit->status = GoalStatus::no_longer_desired;
    conclude(*pursuit);
  }
}

Intention Reasoner::adopt(AnyGoal goal) {
  const auto pursuit = std::make_shared<Pursuit>(*this, std::move(goal));
  pursuit->number = ++adopted_;
  intentions_.emplace(pursuit->number, pursuit);
  ready_.push_back(pursuit);
  return Intention(pursuit);
}

// Nothing is destroyed here, since the caller may be one of these plans.
void Reasoner::drop(Pursuit& pursuit) {
  for (Pursuit* below = &pursuit; below != nullptr; below = below->subgoal()) {
    below->status = GoalStatus::no_longer_desired;
  }
  ready_.push_front(pursuit.shared_from_this());
}

bool Reasoner::pursue() {
  if (ready_.empty()) return false;
  while (!ready_.empty()) {
    const std::shared_ptr<Pursuit> pursuit = std::move(ready_.front());
    ready_.pop_front();
    advance(*pursuit);
  }
  return true;
}

void Reasoner::perceive(Message message) {
  assert(ready_.empty());
  ++arrivals_;
  if (Attempt* waiter = for_message_.first_for(topic_of(message))) {
    wake(*waiter, std::move(message));
    return;
  }
  std::string type = message.type;
  adopt(owned_goal(std::move(message))).pursuit_->trigger.second = std::move(type);
}

void Reasoner::perceive(DeadLetter letter) {
  assert(ready_.empty());
  ++arrivals_;
  if (Attempt* sender = sender_of(topic_of(letter))) {
    wake(*sender, std::make_exception_ptr(Refusal(std::move(letter))));
  } else {
    adopt(owned_goal(std::move(letter)));
  }
}

void Reasoner::perceive_storage_and_time(Deadline now) {
  while (Attempt* waiter = for_storage_.first_up_to(connection_.stored())) wake(*waiter);
  while (Attempt* waiter = for_deadline_.first_up_to(now)) {
    wake(*waiter, timeout_of(waiter->request()));
  }
}

Deadline Reasoner::next_wake_time() const {
  if (for_storage_.first_up_to(connection_.stored()) != nullptr) return Clock::now();
  return for_deadline_.least().value_or(never);
}

void Reasoner::advance(Pursuit& pursuit) {
  if (!pursuit.finished() && !pursuit.attempt) select_plan(pursuit);
  if (!pursuit.finished()) execute(*pursuit.attempt);
  if (pursuit.finished()) conclude(pursuit);
}

// Looks from the first plan each time, since the one that failed may have changed beliefs.
void Reasoner::select_plan(Pursuit& pursuit) {
  for (std::size_t i = 0; const AnyPlan* plan = plans_.find(pursuit.trigger, i); ++i) {
    if (pursuit.tried.contains(plan)) continue;
    try {
      if (!plan->applies(beliefs_, pursuit.goal.value.get())) continue;
      pursuit.attempt = std::make_unique<Attempt>(pursuit, *plan);
    } catch (...) {
      pursuit.last_failure = std::current_exception();
    }
    pursuit.tried.insert(plan);
    if (pursuit.attempt) break;
  }
  if (pursuit.finished()) return;
  pursuit.status = pursuit.attempt ? GoalStatus::trying_to_achieve : GoalStatus::unachievable;
}

void Reasoner::execute(Attempt& attempt) {
  const Request* request = attempt.proceed();
  if (attempt.pursuit().finished()) return;  // The plan has dropped its own goal.
  if (request == nullptr) {
    end(attempt);
    return;
  }
  if (const Deadline deadline = deadline_after(request->limit); deadline != never) {
    attempt.tickets().deadline.emplace(for_deadline_, deadline, attempt);
  }
  std::visit([&](const auto& awaited) { await(attempt, awaited); }, request->awaited);
}

void Reasoner::end(Attempt& attempt) {
  Pursuit& pursuit = attempt.pursuit();
  if (attempt.failure()) {
    pursuit.status = GoalStatus::plan_failed;
    pursuit.last_failure = attempt.failure();
    ready_.push_back(pursuit.shared_from_this());
  } else {
    pursuit.status = GoalStatus::achieved;
    if (pursuit.parent != nullptr) pursuit.parent->inherit_sent(attempt);
  }
  pursuit.attempt.reset();
}

void Reasoner::conclude(Pursuit& pursuit) {
  pursuit.attempt.reset();
  intentions_.erase(pursuit.number);
  if (pursuit.status == GoalStatus::no_longer_desired) return;

  const bool unwanted_message = pursuit.tried.empty() && !pursuit.trigger.second.empty();
  if (pursuit.status == GoalStatus::achieved) {
    if (pursuit.parent != nullptr) wake(*pursuit.parent);
  } else if (pursuit.parent != nullptr) {
    wake(*pursuit.parent, pursuit.cause());
  } else if (unwanted_message) {
    mailbox_.add(arrivals_, std::move(*pursuit.goal_as<Message>()));
  } else if (on_failure_) {
    on_failure_(pursuit.failure());
  }
}

// A plan that gets a kept message goes first, so that none can drop it with the message in hand.
void Reasoner::await(Attempt& attempt, const Topic& topic) {
  if (auto message = mailbox_.take(topic)) {
    attempt.end_wait(*std::move(message));
    ready_.push_front(attempt.pursuit().shared_from_this());
  } else {
    attempt.tickets().message.emplace(for_message_, topic, attempt);
  }
}

// Waits even for what is stored already, since its dead letter may not have been taken yet.
void Reasoner::await(Attempt& attempt, Storage /*storage*/) {
  attempt.tickets().storage.emplace(for_storage_, attempt.last_sent(), attempt);
}

void Reasoner::await(Attempt& attempt, const AnyGoal& goal) {
  if (attempt.pursuit().depth == max_subgoal_depth) {
    const auto message = fmt::format("subgoals are nested more than {} deep", max_subgoal_depth);
    wake(attempt, std::make_exception_ptr(Error("limit", message)));
    return;
  }
  const auto subgoal = std::make_shared<Pursuit>(*this, goal);
  subgoal->parent = &attempt;
  subgoal->depth = attempt.pursuit().depth + 1;
  attempt.wait_for(subgoal);
  ready_.push_back(subgoal);
}

void Reasoner::wake(Attempt& attempt, Attempt::Outcome outcome) {
  attempt.end_wait(std::move(outcome));
  ready_.push_back(attempt.pursuit().shared_from_this());
}

// A dead letter names only a type and a conversation, so the latest such message stands for it.
Attempt* Reasoner::sender_of(const Topic& topic) const {
  Attempt* sender = nullptr;
  std::uint64_t latest = 0;
  for (const auto& [number, intention] : intentions_) {
    for (const Pursuit* below = intention.get(); below != nullptr; below = below->subgoal()) {
      if (const std::uint64_t sent = below->attempt->last_sent(topic); sent > latest) {
        latest = sent;
        sender = below->attempt.get();
      }
    }
  }
  return sender;
}

}  // namespace reparley::agents::detail
