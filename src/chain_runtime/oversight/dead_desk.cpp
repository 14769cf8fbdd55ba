#include "chain_runtime/oversight/dead_desk.hpp"

#include <fmt/core.h>

#include "chain_runtime/codec/json_reader.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

/// A running party lists them between two turns, so a page is small.
constexpr std::size_t bytes_in_a_page = std::size_t{256} * 1024;

Json shown_calls(const std::optional<Json>& progress) {
  ListBuilder calls;
  for (const Json& call : progress.value_or(Json()).find("calls").value_or(Json()).elements()) {
    calls.add(ObjectBuilder()
                  .add("id", call.find("id"))
                  .add("procedure", call.find("procedure"))
                  .add("succeeded", call.find("result").has_value())
                  .build());
  }
  return calls.take();
}

Json shown_letter(const std::string& party, const DeadLetterRecord& letter) {
  return ObjectBuilder()
      .add("party", party)
      .add("number", letter.entry)
      .add("time", to_text(letter.time))
      .add("engagement", letter.engagement)
      .add("conversation", letter.conversation)
      .add("type", letter.type.empty() ? std::nullopt : std::optional(letter.type))
      .add("code", letter.error.code)
      .add("message", letter.error.message)
      .add("state", letter.awaits_retry ? "retry" : "dead")
      .add("can_retry", can_be_retried(letter.form))
      .add("calls", shown_calls(letter.progress))
      .add(letter.form == dead_form::frame ? "frame" : "body", letter.shown)
      .build();
}

}  // namespace

Json encode(const DeadDecision& decision) {
  ListBuilder numbers;
  for (const std::uint64_t number : decision.numbers) numbers.add(number);
  return ObjectBuilder()
      .add("command", operator_command::decide_dead)
      .add("fate", decision.fate == DeadLetters::Fate::retry ? "retry" : "drop")
      .add("numbers", numbers.take())
      .build();
}

Result<DeadDecision> decode_dead_decision(const Json& request) {
  return JsonReader::read(request, [](const JsonReader& in) {
    const std::string fate = in["fate"].text();
    if (fate != "retry" && fate != "drop") in.fail({"bad-frame", "`fate` is `retry` or `drop`"});
    DeadDecision decision{fate == "retry" ? DeadLetters::Fate::retry : DeadLetters::Fate::drop};
    for (const JsonReader& number : in["numbers"].elements())
      decision.numbers.push_back(number.number());
    return decision;
  });
}

Result<Json> list_dead_letters(const StateFile& file, std::uint64_t after) {
  ListBuilder page;
  const Status read = file.read([&](Database& database) {
    DeadLetters(database).each_kept(after, [&](const DeadLetterRecord& letter) {
      return page.add(shown_letter(file.party, letter)).bytes() < bytes_in_a_page;
    });
  });
  if (!read) return read.error();
  return page.take();
}

Status decide_in_file(const StateFile& file, const DeadDecision& decision) {
  Status decided = Error{"unknown-dead-letter", fmt::format("{} is empty", file.path)};
  const Status stored = file.amend([&](Database& database) {
    decided = DeadLetters(database).decide(decision.fate, decision.numbers);
  });
  return stored ? decided : stored;
}

}  // namespace reparley
