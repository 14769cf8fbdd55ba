#include "cli/views/dead_letter_list.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/views/folded_table.hpp"
#include "cli/views/sequence_chart.hpp"
#include "cli/views/table.hpp"
#include "support/json_builder.hpp"
#include "support/spelling.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t widest_dead_detail = 500;
constexpr std::size_t widest_dead_name = 40;

std::string word_at(const Json& object, std::string_view key) {
  const auto value = object.find(key);
  return value ? value->as_string().value_or(std::string(value->text())) : "-";
}

std::vector<std::string> row_of_letter(const Json& letter) {
  return {word_at(letter, "party"),
          word_at(letter, "number"),
          word_at(letter, "time"),
          word_at(letter, "engagement"),
          abbreviated(conversation_label(word_at(letter, "conversation")), widest_dead_name),
          word_at(letter, "type"),
          word_at(letter, "code")};
}

std::string details_of(const Json& letter) {
  const auto line = [](std::string_view label, std::string_view text) {
    return fmt::format("  {:<8}{}\n", label, abbreviated(text, widest_dead_detail));
  };
  std::string text = line("reason", word_at(letter, "message"));
  if (word_at(letter, "state") == "retry") text += line("state", "waits for its retry");
  if (letter.find("frame")) text += line("frame", word_at(letter, "frame"));
  if (const auto body = letter.find("body")) text += line("body", body->text());
  for (const Json& call : letter.find("calls").value_or(Json()).elements()) {
    const bool succeeded = call.find("succeeded") == Json::boolean(true);
    text += line("call", fmt::format("{} {} {}", word_at(call, "id"), word_at(call, "procedure"),
                                     succeeded ? "succeeded" : "failed"));
  }
  return text;
}

/// "2 dead letters (4, 9)"
std::string some_letters(const std::vector<std::uint64_t>& numbers) {
  std::vector<std::string> words;
  words.reserve(numbers.size());
  for (const std::uint64_t number : numbers) words.push_back(std::to_string(number));
  return fmt::format("{} ({})", counted(numbers.size(), "dead letter"), first_few(words));
}

Json numbers_as_json(const std::vector<std::uint64_t>& numbers) {
  ListBuilder list;
  for (const std::uint64_t number : numbers) list.add(number);
  return list.take();
}

/// As the table `dead_letters` calls it.
std::string_view state_after(const DeadOutcome& outcome) {
  if (outcome.fate == DeadLetters::Fate::drop) return "dropped";
  return outcome.is_running ? "retried" : "retry";
}

}  // namespace

std::string draw_dead_letters(const std::vector<Json>& letters) {
  std::vector<std::vector<std::string>> rows{
      {"party", "number", "time", "engagement", "conversation", "type", "code"}};
  for (const Json& letter : letters) rows.push_back(row_of_letter(letter));
  std::istringstream table(draw_table(rows));
  std::string row;
  std::getline(table, row);
  std::string text = row + "\n";
  for (const Json& letter : letters) {
    std::getline(table, row);
    text += row + "\n" + details_of(letter);
  }
  return text;
}

std::string describe(const DeadOutcome& outcome) {
  std::vector<std::string> parts;
  if (!outcome.decided.empty()) {
    const std::string letters = some_letters(outcome.decided);
    parts.push_back(state_after(outcome) == "retry"
                        ? fmt::format("is stopped, and retries {} at its next start", letters)
                        : fmt::format("{} {}", state_after(outcome), letters));
  }
  if (outcome.died_again > 0)
    parts.push_back(fmt::format("{} died again, and `dead list` says why", outcome.died_again));
  if (!outcome.skipped.empty())
    parts.push_back(some_letters(outcome.skipped) + " can only be dropped");
  return fmt::format("{}: {}\n", printable(outcome.party), fmt::join(parts, "; "));
}

Json encode(const DeadOutcome& outcome) {
  return ObjectBuilder()
      .add("party", outcome.party)
      .add("state", state_after(outcome))
      .add("numbers", numbers_as_json(outcome.decided))
      .add("skipped", numbers_as_json(outcome.skipped))
      .add("died_again", outcome.died_again)
      .build();
}

}  // namespace reparley
