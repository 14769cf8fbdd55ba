#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "chain_runtime/engine/engine.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {

/// Its setting `token` is "s3cret", and its procedures fail with their first argument.
class TellingWorld : public Environment {
 public:
  Instant now() override { return {}; }
  std::uint64_t random_bits() override { return 0; }
  void log(std::string_view line) override { lines.emplace_back(line); }
  Value setting(std::string_view name) override {
    return name == "token" ? Value(Json::string("s3cret")) : std::nullopt;
  }
  Result<Value> call(std::string_view /*procedure*/, std::span<const Value> arguments) override {
    return Error{"procedure-failed", std::string(arguments.front()->text())};
  }

  std::vector<std::string> lines;
};

/// One role's chain, with an agent of the first version, in one conversation.
struct LoneChain {
  LoneChain(const Program& program, std::string_view role, VersionId wire)
      : engine(program, {.role = *program.find_role(role), .speaks = 0, .wire = wire}) {
    const Engine latest(program, {engine.seat().role, 0, program.last_version()});
    while (latest.needs_init(engagement) &&
           latest.handle(Init{}, engagement, engagement.setup, world)) {
    }
  }

  Result<Outcome, DeadLetter> handle(const Event& event) {
    return engine.handle(event, engagement, conversation, world);
  }

  Result<Outcome, DeadLetter> send(const std::string& type, std::string_view body = "{}") {
    return handle(AgentMessage{type, {*Json::parse(body)}});
  }

  Engine engine;
  EngagementState engagement;
  ConversationState conversation;
  TellingWorld world;
};

/// "code: message", or "passed".
inline std::string verdict_on(const Result<Outcome, DeadLetter>& handled) {
  return handled ? "passed" : handled.error().error.code + ": " + handled.error().error.message;
}

}  // namespace reparley::testing
