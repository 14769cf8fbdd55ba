#include "agents/bdi/pursuit.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "agents/bdi/reasoner.hpp"

namespace reparley::agents {
namespace detail {
namespace {

/// As the program spells it, less any anonymous namespace.
std::string name_of(std::type_index type) {
  const std::unique_ptr<char, decltype(&std::free)> spelled(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), &std::free);
  std::string name = spelled ? spelled.get() : type.name();
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  if (const auto at = name.rfind(anonymous); at != std::string::npos) {
    name.erase(at, anonymous.size());
  }
  return name;
}

std::string describe(const Pursuit& pursuit) {
  if (const auto* message = pursuit.goal_as<Message>()) {
    return fmt::format("handle {} in {}", message->type, message->conversation);
  }
  return fmt::format("achieve {}", name_of(pursuit.goal.type));
}

Error as_error(const std::exception_ptr& cause) {
  try {
    std::rethrow_exception(cause);
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& error) {
    return {"plan-failed", error.what()};
  } catch (...) {
    return {"plan-failed", "a plan threw something that is no std::exception"};
  }
}

}  // namespace

Pursuit::Pursuit(Reasoner& owner, AnyGoal desired)
    : reasoner(owner), goal(std::move(desired)), trigger(goal.type, "") {}

bool Pursuit::finished() const {
  return status == GoalStatus::achieved || status == GoalStatus::unachievable ||
         status == GoalStatus::no_longer_desired;
}

std::exception_ptr Pursuit::cause() const {
  if (last_failure) return last_failure;
  return std::make_exception_ptr(
      Error("no-plan", fmt::format("no plan for {} applies", name_of(goal.type))));
}

Error Pursuit::failure() const {
  if (const auto* letter = goal_as<DeadLetter>()) {
    Error refusal = Refusal(*letter);
    if (!last_failure) return refusal;
    return {refusal.code(), fmt::format("{}; then its plan failed: {}", refusal.what(),
                                        as_error(last_failure).what())};
  }
  const Error error = as_error(cause());
  return {error.code(), fmt::format("cannot {}: {}", describe(*this), error.what())};
}

}  // namespace detail

Intention::Intention(std::shared_ptr<detail::Pursuit> pursuit) : pursuit_(std::move(pursuit)) {}

GoalStatus Intention::status() const { return pursuit_->status; }

bool Intention::finished() const { return pursuit_->finished(); }

std::optional<Error> Intention::failure() const {
  if (status() != GoalStatus::unachievable) return std::nullopt;
  return pursuit_->failure();
}

// An agent finishes all its goals as it ends, so an unfinished one still has its reasoner.
void Intention::drop() const {
  if (!finished()) pursuit_->reasoner.drop(*pursuit_);
}

}  // namespace reparley::agents
