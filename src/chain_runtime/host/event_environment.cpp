#include "chain_runtime/host/event_environment.hpp"

#include <fmt/core.h>

#include "support/random.hpp"

namespace reparley {
namespace {

Json list_of(std::span<const Value> values) {
  std::vector<Json> elements;
  elements.reserve(values.size());
  for (const Value& value : values) elements.push_back(value.value_or(Json()));
  return Json::list(elements);
}

/// Other conversations go on during a call, and may change what the event had read. To call again
/// could pay twice, and to use the old answer would take it for that of another question.
Error outdated(const Request& request) {
  return {"procedure-outdated",
          fmt::format("the call {} of `{}` was made, but a table, counter or value that led to it "
                      "has changed since",
                      request.id, request.procedure)};
}

}  // namespace

EventEnvironment::EventEnvironment(const PartyContext& context, const Engagement& engagement,
                                   Progress& progress)
    : context_(context), engagement_(engagement), progress_(progress) {}

std::uint64_t EventEnvironment::random_bits() {
  if (draws_ == progress_.draws.size())
    progress_.draws.push_back(context_.environment.random_bits());
  return progress_.draws[draws_++];
}

Value EventEnvironment::lookup(std::string_view table, const std::string& key) {
  return context_.store.row(engagement_.name.text, table, key);
}

Value EventEnvironment::setting(std::string_view name) {
  const auto found = context_.member.values.find(name);
  return found == context_.member.values.end() ? Value() : found->second;
}

Result<Value> EventEnvironment::call(std::string_view procedure, std::span<const Value> arguments) {
  const Json list = list_of(arguments);
  if (calls_ == progress_.calls.size()) {
    // Random, since the numbers of a store come round again if it is restored from a copy.
    const std::uint64_t high = context_.environment.random_bits();
    std::string id = uuid_of(high, context_.environment.random_bits());
    progress_.calls.push_back({{std::move(id), std::string(procedure), list}});
  }
  const auto& [request, result] = progress_.calls[calls_++];
  if (request.procedure != procedure || request.arguments != list) return outdated(request);
  if (!result) return Error{"procedure-pending", "the answer has not come yet"};
  if (*result) return Value(**result);
  return Error{"procedure-failed", fmt::format("the call {} of `{}` failed: {}", request.id,
                                               procedure, result->error().message)};
}

Status EventEnvironment::finish() {
  if (progress_.awaits_answer()) return {};
  for (const std::string& line : lines_) context_.log(line);
  if (calls_ < progress_.calls.size()) return outdated(progress_.calls[calls_].request);
  return {};
}

}  // namespace reparley
