#include "agents/bdi/attempt.hpp"

#include <algorithm>
#include <utility>

#include "agents/bdi/pursuit.hpp"
#include "agents/bdi/reasoner.hpp"

namespace reparley::agents::detail {
namespace {

/// A plan may send for ever. Dead letters for its older messages go to the agent instead.
constexpr std::size_t max_remembered_sends = 1024;

}  // namespace

Attempt::Attempt(Pursuit& pursuit, const AnyPlan& plan)
    : pursuit_(pursuit), self_(*this), plan_(plan.body(self_, pursuit.goal.value.get())) {
  plan_.body_.promise().attempt_ = this;
}

// The subgoal goes first: it is a variable of this body, and its plans refer to it.
Attempt::~Attempt() {
  drop_subgoal();
  if (stops_agent_) pursuit_.reasoner.request_stop();
}

const Request* Attempt::proceed() {
  request_.reset();
  if (plan_.body_.done()) {
    if (const auto* refusal = std::get_if<std::exception_ptr>(&outcome_)) failure_ = *refusal;
    return nullptr;
  }
  plan_.body_.resume();
  if (plan_.body_.done() && !failure_ && !sent_.empty()) {
    request_ = std::make_shared<Request>(Request{Storage{}});
  }
  return request_.get();
}

void Attempt::end_wait(Outcome outcome) {
  tickets_.message.reset();
  tickets_.storage.reset();
  tickets_.deadline.reset();
  drop_subgoal();
  outcome_ = std::move(outcome);
}

Message Attempt::resume() {
  Outcome outcome = std::exchange(outcome_, {});
  if (const auto* failure = std::get_if<std::exception_ptr>(&outcome)) {
    std::rethrow_exception(*failure);
  }
  return std::get<Message>(std::move(outcome));
}

void Attempt::note_sent(Topic topic, std::uint64_t number) {
  if (sent_.size() == max_remembered_sends) sent_.pop_front();
  sent_.push_back({std::move(topic), number});
}

void Attempt::inherit_sent(const Attempt& child) {
  for (const Sent& sent : child.sent_) note_sent(sent.topic, sent.number);
}

std::uint64_t Attempt::last_sent(const Topic& topic) const {
  const auto last = std::ranges::find(sent_.rbegin(), sent_.rend(), topic, &Sent::topic);
  return last == sent_.rend() ? 0 : last->number;
}

void Attempt::drop_subgoal() {
  const std::shared_ptr<Pursuit> subgoal = std::exchange(subgoal_, nullptr);
  if (!subgoal) return;
  if (!subgoal->finished()) subgoal->status = GoalStatus::no_longer_desired;
  subgoal->attempt.reset();
}

}  // namespace reparley::agents::detail
