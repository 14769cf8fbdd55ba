#pragma once

#include <reparley/beliefs.hpp>
#include <reparley/connection.hpp>
#include <reparley/intention.hpp>
#include <reparley/message.hpp>

#include <coroutine>
#include <memory>
#include <string_view>
#include <type_traits>
#include <typeindex>
#include <utility>

namespace reparley::agents {

namespace detail {

class Attempt;
struct Request;

/// A goal of any type.
struct AnyGoal {
  std::type_index type;
  std::shared_ptr<void> value;
};

template <class Goal>
AnyGoal owned_goal(Goal goal) {
  return {typeid(Goal), std::make_shared<Goal>(std::move(goal))};
}

void suspend(Attempt& attempt, std::shared_ptr<const Request> request);

/// The message waited for, if it was one. Throws if the wait failed.
Message resume(Attempt& attempt);

}  // namespace detail

/// Something for a plan to `co_await`, which gives a `Result`. Nothing happens until it does.
template <class Result>
class [[nodiscard]] Wait {
 public:
  bool await_ready() const noexcept { return false; }

  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> plan) {
    attempt_ = plan.promise().attempt_;
    detail::suspend(*attempt_, request_);
  }

  Result await_resume() const { return static_cast<Result>(detail::resume(*attempt_)); }

 private:
  friend class Self;
  explicit Wait(std::shared_ptr<const detail::Request> request) : request_(std::move(request)) {}

  std::shared_ptr<const detail::Request> request_;
  detail::Attempt* attempt_ = nullptr;
};

/// What a plan's body returns: `Plan pay(Self& self, const Pay& goal) { … }`.
///
/// The body is a coroutine. It fails by throwing. It succeeds when it has returned and the chain
/// has stored what it sent.
class [[nodiscard]] Plan {
 public:
  class promise_type {
   public:
    Plan get_return_object() {
      return Plan(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() const noexcept { return {}; }
    std::suspend_always final_suspend() const noexcept { return {}; }
    void return_void() const noexcept {}
    void unhandled_exception() noexcept;

    /// A plan can wait for nothing else, since the agent would never wake it.
    template <class Result>
    Wait<Result> await_transform(const Wait<Result>& wait) const {
      return wait;
    }

   private:
    template <class Result>
    friend class Wait;
    friend class detail::Attempt;

    detail::Attempt* attempt_ = nullptr;
  };

  Plan(Plan&& other) noexcept : body_(std::exchange(other.body_, nullptr)) {}
  Plan& operator=(Plan&&) = delete;
  ~Plan() {
    if (body_) body_.destroy();
  }

 private:
  friend class detail::Attempt;
  explicit Plan(std::coroutine_handle<promise_type> body) : body_(body) {}

  std::coroutine_handle<promise_type> body_;
};

/// The agent, as one running plan sees it. Valid until that plan ends.
///
/// Every wait throws a `Refusal` if a message of this plan, or of a subgoal that it has achieved,
/// comes back as a dead letter. One with a time limit throws `timeout` when that has passed.
class Self {
 public:
  Self(const Self&) = delete;
  Self& operator=(const Self&) = delete;

  Beliefs& beliefs();

  void send(const Message& message);

  /// Waits until the chain has stored what this plan has sent.
  Wait<void> stored(Timeout limit = forever);

  /// Waits for the oldest such message that no plan has had, which may have arrived already.
  Wait<Message> receive(std::string_view type, std::string_view conversation,
                        Timeout limit = forever);

  /// The same on a further chain, whose conversations are others even if they have the same names.
  Wait<Message> receive_on(std::string_view chain, std::string_view type,
                           std::string_view conversation, Timeout limit = forever);

  /// Waits until a subgoal is achieved. If it cannot be, throws what its last plan threw, or
  /// `no-plan`. Its plans get the variable itself, and can leave their results in it.
  template <class Goal>
  Wait<void> achieve(Goal&& goal) {
    // GCC 12 also corrupts an aggregate that is built inside a co_await expression.
    static_assert(std::is_lvalue_reference_v<Goal>, "put the subgoal in a variable first");
    static_assert(!std::is_const_v<std::remove_reference_t<Goal>>, "a subgoal cannot be const");
    const std::shared_ptr<void> no_owner;
    return subgoal({typeid(Goal), std::shared_ptr<void>(no_owner, std::addressof(goal))});
  }

  /// Adopts a goal that lives on by itself.
  template <class Goal>
  Intention adopt(Goal goal) {
    return adopt_any(detail::owned_goal(std::move(goal)));
  }

  /// Makes `Agent::run` return once this plan has ended.
  void stop();

 private:
  friend class detail::Attempt;
  explicit Self(detail::Attempt& attempt) : attempt_(attempt) {}

  Wait<void> subgoal(detail::AnyGoal goal);
  Intention adopt_any(detail::AnyGoal goal);

  detail::Attempt& attempt_;
};

}  // namespace reparley::agents
