#include <fmt/core.h>
#include <reparley/agent.hpp>

#include <algorithm>
#include <iostream>
#include <utility>
#include <variant>

#include "agents/bdi/reasoner.hpp"
#include "agents/deadline.hpp"
#include "support/unicode.hpp"

namespace reparley::agents {
namespace {

constexpr std::size_t max_unclaimed = 10'000;

/// A chain stops delivering when 4,096 deliveries are not acknowledged.
constexpr std::uint64_t max_held_back = 4'000;

/// Refuses a second cycle inside the first, which would run a plan inside another.
class Turn {
 public:
  explicit Turn(bool& taken) : taken_(taken) {
    if (std::exchange(taken, true)) throw Error("misuse", "the agent is running already");
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { taken_ = false; }

 private:
  bool& taken_;
};

}  // namespace

/// The reasoning cycle: pursue the intentions, wait, and perceive what has happened.
class Agent::Cycle {
 public:
  using Condition = std::function<bool()>;

  Cycle(std::string name, Connection& connection) : name_(std::move(name)), reasoner_(connection) {
    reasoner_.on_failure([this](const Error& error) { complain(error.code(), error.what()); });
  }

  detail::Reasoner& reasoner() { return reasoner_; }

  /// False after a stop.
  bool step(Timeout timeout, const Condition& reached) {
    const Turn turn(running_);
    reason(timeout, [&] { return reasoner_.stop_requested() || reached(); });
    return !reasoner_.take_stop_request();
  }

  void complain(std::string_view code, std::string_view text) const {
    std::cerr << printable(fmt::format("{}: error[{}]: {}", name_, code, text)) + '\n';
  }

  void report_unclaimed(const Message& message) const {
    complain("unclaimed", fmt::format("no plan wanted {} in {}: {}", message.type,
                                      message.conversation, message.body));
  }

 private:
  /// Plans get through each message before the next is taken. A stop thus leaves
  /// the rest with the chain. Storage and time come last, so that a refusal is seen before
  /// its message counts as stored, and a message that is there beats its time limit.
  void reason(Timeout timeout, const Condition& done) {
    if (pursue()) timeout = Timeout::zero();
    if (done()) return;
    reasoner_.connection().wait(std::min(timeout, time_until(reasoner_.next_wake_time())));
    while (perceive_next()) {
      pursue();
      if (done()) return;
    }
    reasoner_.perceive_storage_and_time(Clock::now());
    pursue();
  }

  /// False if no plan had anything to do.
  bool pursue() {
    const bool moved = reasoner_.pursue();
    const auto held = oldest_held();
    reasoner_.connection().finish(held ? reasoner_.arrivals() - *held + 1 : 0);
    return moved;
  }

  /// The mailbox is lost in a crash, so its oldest message holds back the acknowledgement of itself
  /// and of all that follows. One that no plan ever wants must not stop deliveries for good.
  std::optional<std::uint64_t> oldest_held() {
    const detail::Mailbox& mailbox = reasoner_.mailbox();
    while (const auto oldest = mailbox.first_after(let_go_)) {
      if (reasoner_.arrivals() - *oldest < max_held_back) return oldest;
      report_unclaimed(mailbox.at(*oldest));
      let_go_ = *oldest;
    }
    return std::nullopt;
  }

  bool perceive_next() {
    if (reasoner_.mailbox().size() > max_unclaimed) {
      throw Error("limit",
                  fmt::format("over {} messages have come that no plan wants", max_unclaimed));
    }
    std::optional<Incoming> incoming = reasoner_.connection().take();
    if (!incoming) return false;
    std::visit([&](auto& content) { reasoner_.perceive(std::move(content)); }, *incoming);
    return true;
  }

  std::string name_;
  detail::Reasoner reasoner_;
  std::uint64_t let_go_ = 0;  ///< The last arrival that was acknowledged while in the mailbox.
  bool running_ = false;
};

Agent::Agent(std::string name, Connection& connection)
    : cycle_(std::make_unique<Cycle>(std::move(name), connection)) {}

Agent::~Agent() {
  for (const Message& message : take_unclaimed()) cycle_->report_unclaimed(message);
}

Beliefs& Agent::beliefs() { return cycle_->reasoner().beliefs(); }

void Agent::plan_on(std::string message_type, Body<Message> body, Context<Message> context) {
  add_plan(typeid(Message), std::move(message_type),
           detail::any_plan(std::move(body), std::move(context)));
}

void Agent::on_failure(std::function<void(const Error&)> handler) {
  cycle_->reasoner().on_failure(std::move(handler));
}

void Agent::run() {
  while (step(forever)) continue;
}

GoalStatus Agent::run_until(const Intention& intention) {
  const Cycle::Condition finished = [&] { return intention.finished(); };
  while (cycle_->step(forever, finished) && !finished()) continue;
  return intention.status();
}

bool Agent::step(Timeout timeout) {
  return cycle_->step(timeout, [] { return false; });
}

void Agent::stop() { cycle_->reasoner().request_stop(); }

std::vector<Message> Agent::take_unclaimed() { return cycle_->reasoner().mailbox().take_all(); }

void Agent::add_plan(std::type_index goal, std::string message_type, detail::AnyPlan plan) {
  cycle_->reasoner().plans().add({goal, std::move(message_type)}, std::move(plan));
}

Intention Agent::adopt_any(detail::AnyGoal goal) {
  return cycle_->reasoner().adopt(std::move(goal));
}

}  // namespace reparley::agents
