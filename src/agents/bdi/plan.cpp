#include <reparley/plan.hpp>

#include <exception>
#include <string>
#include <utility>

#include "agents/bdi/attempt.hpp"
#include "agents/bdi/pursuit.hpp"
#include "agents/bdi/reasoner.hpp"

namespace reparley::agents {
namespace {

std::shared_ptr<const detail::Request> shared(detail::Request request) {
  return std::make_shared<const detail::Request>(std::move(request));
}

detail::Reasoner& reasoner_of(const detail::Attempt& attempt) { return attempt.pursuit().reasoner; }

}  // namespace

void detail::suspend(Attempt& attempt, std::shared_ptr<const Request> request) {
  attempt.suspend(std::move(request));
}

Message detail::resume(Attempt& attempt) { return attempt.resume(); }

void Plan::promise_type::unhandled_exception() noexcept {
  attempt_->fail(std::current_exception());
}

Beliefs& Self::beliefs() { return reasoner_of(attempt_).beliefs(); }

void Self::send(const Message& message) {
  const std::uint64_t number = reasoner_of(attempt_).connection().send(message);
  attempt_.note_sent(detail::topic_of(message), number);
}

Wait<void> Self::stored(Timeout limit) { return Wait<void>(shared({detail::Storage{}, limit})); }

Wait<Message> Self::receive(std::string_view type, std::string_view conversation, Timeout limit) {
  return receive_on("", type, conversation, limit);
}

Wait<Message> Self::receive_on(std::string_view chain, std::string_view type,
                               std::string_view conversation, Timeout limit) {
  detail::Topic topic{std::string(type), std::string(conversation), std::string(chain)};
  return Wait<Message>(shared({std::move(topic), limit}));
}

Wait<void> Self::subgoal(detail::AnyGoal goal) { return Wait<void>(shared({std::move(goal)})); }

Intention Self::adopt_any(detail::AnyGoal goal) {
  return reasoner_of(attempt_).adopt(std::move(goal));
}

void Self::stop() { attempt_.stop_agent_at_end(); }

}  // namespace reparley::agents
