#include "cli/commands/dead.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "chain_runtime/codec/json_reader.hpp"
#include "cli/views/dead_letter_list.hpp"
#include "support/json_builder.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

using LetterNumbers = std::set<std::uint64_t>;

/// Each batch is one transaction, during which a running party does nothing else.
constexpr std::size_t letters_in_a_batch = 1000;

/// Always in decimal: to CLI11, `010` would be dead letter 8.
Result<LetterNumbers> parse_letter_numbers(const std::vector<std::string>& words) {
  LetterNumbers numbers;
  for (const std::string_view word : words) {
    std::uint64_t number = 0;
    const auto [end, problem] = std::from_chars(word.begin(), word.end(), number);
    if (problem != std::errc{} || end != word.end() || number > JsonReader::largest_number)
      return Error{"bad-option", fmt::format("`{}` is no dead letter's number", abbreviated(word))};
    numbers.insert(number);
  }
  return numbers;
}

std::uint64_t number_of_letter(const Json& letter) { return *letter.find("number")->as_integer(); }

/// Carries one `dead` command out, party by party. One that fails does not stop the others.
class DeadCommand {
 public:
  DeadCommand(const DeadOptions& options, const Reach& reach, LetterNumbers numbers)
      : options_(options), reach_(reach), numbers_(std::move(numbers)) {}

  Exit run() {
    for (const std::string& party : reach_.parties()) {
      if (reach_.is_absent(party)) continue;
      const Status done = options_.action == "list" ? list(party) : decide(party);
      if (!done) complain(party, done.error());
    }
    if (options_.format == Format::json) return exit_;
    if (!listed_.empty()) write_out(draw_dead_letters(listed_));
    if (!found_any_ && exit_ == Exit::fine) write_out("no dead letter\n");
    return exit_;
  }

 private:
  Result<std::vector<Json>> chosen_letters(const std::string& party) const {
    auto letters = reach_.dead_letters(party);
    if (!letters) return letters;
    std::erase_if(*letters, [&](const Json& letter) {
      if (options_.code) return letter.find("code") != Json::string(lower_case(*options_.code));
      return !numbers_.empty() && !numbers_.contains(number_of_letter(letter));
    });
    return letters;
  }

  Status list(const std::string& party) {
    const auto letters = chosen_letters(party);
    if (!letters) return letters.error();
    for (const Json& letter : *letters) {
      found_any_ = true;
      if (options_.format == Format::json) {
        write_out(fmt::format("{}\n", letter.text()));
      } else {
        listed_.push_back(letter);
      }
    }
    return {};
  }

  /// Those that are named are decided all or none. Of many, those that allow it are.
  Status decide(const std::string& party) {
    DeadOutcome outcome{
        .party = party,
        .fate = options_.action == "retry" ? DeadLetters::Fate::retry : DeadLetters::Fate::drop};
    const Status done = numbers_.empty() ? decide_many(outcome)
                                         : submit({numbers_.begin(), numbers_.end()}, outcome);
    if (outcome.decided.empty() && outcome.skipped.empty()) return done;
    found_any_ = true;
    if (outcome.died_again > 0 || !outcome.skipped.empty()) exit_ = std::max(exit_, Exit::refused);
    write_out(options_.format == Format::json ? fmt::format("{}\n", encode(outcome).text())
                                              : describe(outcome));
    return done;
  }

  Status decide_many(DeadOutcome& outcome) const {
    const auto letters = chosen_letters(outcome.party);
    if (!letters) return letters.error();
    std::vector<std::uint64_t> batch;
    for (const Json& letter : *letters) {
      const bool possible = outcome.fate == DeadLetters::Fate::drop ||
                            letter.find("can_retry") == Json::boolean(true);
      (possible ? batch : outcome.skipped).push_back(number_of_letter(letter));
      if (batch.size() < letters_in_a_batch) continue;
      if (Status done = submit(std::exchange(batch, {}), outcome); !done) return done;
    }
    return batch.empty() ? Status() : submit(batch, outcome);
  }

  Status submit(const std::vector<std::uint64_t>& batch, DeadOutcome& outcome) const {
    const auto decided = reach_.decide(outcome.party, {outcome.fate, batch});
    if (!decided) return decided.error();
    outcome.decided.insert(outcome.decided.end(), batch.begin(), batch.end());
    outcome.is_running = decided->is_running;
    outcome.died_again += decided->died_again;
    return {};
  }

  void complain(const std::string& party, const Error& error) {
    exit_ = Exit::invalid;
    if (options_.format == Format::json) {
      const Json problem =
          ObjectBuilder().add("code", error.code).add("message", error.message).build();
      return write_out(ObjectBuilder().add("party", party).add("problem", problem).text() + "\n");
    }
    const std::string prefix = error.message.starts_with(party + ": ") ? "" : party + ": ";
    write_err(printable(fmt::format("error[{}]: {}{}", error.code, prefix, error.message)) + "\n");
  }

  const DeadOptions& options_;
  const Reach& reach_;
  LetterNumbers numbers_;
  std::vector<Json> listed_;
  bool found_any_ = false;
  Exit exit_ = Exit::fine;
};

Status check_choice(const DeadOptions& options, const Reach& reach) {
  if (options.action == "list" || options.all || options.code) return {};
  if (options.numbers.empty()) {
    return Error{
        "bad-option",
        fmt::format("say which to {}: their numbers, `--code CODE` or `--all`", options.action)};
  }
  if (reach.parties().size() == 1) return {};
  return Error{"bad-option", "each party numbers its own dead letters, so name one with `--party`"};
}

}  // namespace

Exit run_command(const DeadOptions& options) {
  Diagnostics diagnostics;
  const auto reach = Reach::open(options, diagnostics);
  if (!reach) return report(diagnostics, options.format);
  auto numbers = parse_letter_numbers(options.numbers);
  if (!numbers) return report(numbers.error(), options.format);
  if (const Status clear = check_choice(options, *reach); !clear)
    return report(clear.error(), options.format);
  return DeadCommand(options, *reach, *std::move(numbers)).run();
}

}  // namespace reparley
