#include "verification/happening.hpp"

#include "support/overloaded.hpp"

namespace reparley {
namespace {

using enum Happening::Kind;

Happening about(Happening seen, const MessageRule& message, const Payload& payload) {
  seen.version = message.version;
  seen.from = message.sender;
  seen.to = message.receiver;
  seen.type = message.name();
  seen.payload = payload;
  return seen;
}

Happening about(Happening seen, const Engine& engine, const Event& event) {
  seen.version = engine.seat().speaks.value_or(engine.seat().wire);
  seen.from = seen.at;
  std::visit(
      Overloaded{[&](const AgentMessage& message) {
                   seen.type = message.type;
                   seen.payload = message.payload;
                   const MessageRule* rule = engine.origin_of(event).message;
                   if (rule != nullptr) seen.to = rule->receiver;
                 },
                 [&](const Envelope& each) { seen = about(seen, *each.message, each.payload); },
                 [&](const Timeout& each) { seen.type = "timeout " + each.timer; },
                 [&](const auto& /*init*/) { seen.type = "init"; }},
      event);
  return seen;
}

}  // namespace

Happening sending_of(const Engine& engine, const std::string& conversation, const Event& event) {
  return about({sent, engine.seat().role, conversation}, engine, event);
}

Happening end_of(const Engine& engine, const std::string& conversation, const Held& held,
                 Error error) {
  const RoleId role = engine.seat().role;
  return {.kind = dead,
          .at = role,
          .conversation = conversation,
          .version = engine.seat().wire,
          .from = held.origin.role,
          .to = role,
          .type = held.type,
          .payload = held.payload,
          .cause = held.origin.message,
          .letter = {std::move(error)}};
}

std::vector<Happening> happenings_of(const Engine& engine, const std::string& conversation,
                                     const Event& event,
                                     const Result<Outcome, DeadLetter>& result) {
  const auto here = [&](Happening::Kind kind) {
    return Happening{.kind = kind,
                     .at = engine.seat().role,
                     .conversation = conversation,
                     .cause = engine.origin_of(event).message};
  };
  std::vector<Happening> seen;
  if (!result) {
    seen.emplace_back(about(here(dead), engine, event)).letter = result.error();
    return seen;
  }
  for (const Held& held : result->expired) {
    seen.push_back(end_of(engine, conversation, held,
                          {"join-expired", "what it was kept for did not come in time"}));
  }
  for (const Delivery& delivery : result->deliveries) {
    seen.push_back(about(here(deliver), *delivery.message, delivery.payload));
  }
  for (const Envelope& envelope : result->sends) {
    seen.push_back(about(here(wire), *envelope.message, envelope.payload));
  }
  return seen;
}

}  // namespace reparley
