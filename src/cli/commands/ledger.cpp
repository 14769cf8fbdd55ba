#include "cli/commands/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/trace.hpp"
#include "cli/players.hpp"
#include "cli/views/sequence_chart.hpp"
#include "cli/views/table.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

std::optional<std::string> party_in(const Json& role, const CommitmentEvent& event,
                                    const Players& players) {
  return players.party_for(event.engagement, event.version, role.as_string().value_or(""));
}

Json parties_in(const Json& roles, const CommitmentEvent& event, const Players& players) {
  ListBuilder parties;
  for (const Json& role : roles.elements()) parties.add(party_in(role, event, players));
  return parties.take();
}

Json to_json(const LedgerLine& line, const Players& players) {
  std::vector<Json> life;
  life.reserve(line.life.size());
  for (const CommitmentEvent& event : line.life) {
    life.push_back(
        ObjectBuilder().add("state", event.state).add("time", to_text(event.time)).build());
  }
  const CommitmentEvent& latest = line.latest();
  return ObjectBuilder()
      .add("engagement", latest.engagement)
      .add("conversation", latest.conversation)
      .add("version", latest.version)
      .add("commitment", latest.commitment)
      .add("debtors", latest.debtors)
      .add("creditors", latest.creditors)
      .add("debtor_parties", parties_in(latest.debtors, latest, players))
      .add("creditor_parties", parties_in(latest.creditors, latest, players))
      .add("state", line.was_violated() ? "violated" : latest.state)
      .add("due", line.due ? std::optional(to_text(*line.due)) : std::nullopt)
      .add("life", Json::list(life))
      .build();
}

std::string players_of(const Json& roles, const CommitmentEvent& event, const Players& players) {
  std::vector<std::string> names;
  for (const Json& role : roles.elements()) {
    names.push_back(role.as_string().value_or(""));
    if (const auto party = party_in(role, event, players))
      names.back() += fmt::format(" ({})", *party);
  }
  return fmt::to_string(fmt::join(names, ", "));
}

std::string draw(const std::vector<LedgerLine>& lines, const Players& players) {
  std::vector<std::vector<std::string>> rows{
      {"engagement", "conversation", "version", "commitment", "debtors", "creditors", "states"}};
  for (const LedgerLine& line : lines) {
    std::string states;
    for (const CommitmentEvent& event : line.life)
      states += (states.empty() ? "" : " → ") + event.state;
    const CommitmentEvent& latest = line.latest();
    rows.push_back({latest.engagement, conversation_label(latest.conversation), latest.version,
                    latest.commitment, players_of(latest.debtors, latest, players),
                    players_of(latest.creditors, latest, players), states});
    if (!line.due) continue;
    rows.back().push_back(to_text(*line.due));
    rows.front().resize(rows.back().size(), "due");
  }
  if (lines.front().latest().engagement == lines.back().latest().engagement) {
    for (auto& row : rows) row.erase(row.begin());
  }
  return draw_table(rows);
}

Result<std::vector<LedgerLine>> lines_for(const LedgerOptions& options,
                                          const std::vector<StateFile>& files) {
  auto lines = read_ledger(files, options.conversation);
  if (lines && lines->empty() && options.conversation) {
    const auto moves = read_moves(files, options.conversation);
    if (moves && moves->empty()) return unknown_conversation(*options.conversation);
  }
  if (lines && (options.open || options.violated)) {
    std::erase_if(*lines, [&](const LedgerLine& line) {
      return !(options.open && line.is_open()) && !(options.violated && line.was_violated());
    });
  }
  return lines;
}

}  // namespace

Exit run_command(const LedgerOptions& options) {
  Diagnostics diagnostics;
  const auto state = find_state(options, diagnostics);
  if (!state) return report(diagnostics, options.format);
  const auto lines = lines_for(options, state->files);
  if (!lines) return report(lines.error(), options.format);
  auto casting = read_casting(state->files);
  if (!casting) return report(casting.error(), options.format);
  const Players players(state->deployment, *std::move(casting));
  if (options.format == Format::json) {
    for (const LedgerLine& line : *lines)
      write_out(fmt::format("{}\n", to_json(line, players).text()));
  } else if (lines->empty()) {
    write_out(options.open || options.violated ? "no such commitment\n" : "no commitment yet\n");
  } else {
    write_out(draw(*lines, players));
  }
  return Exit::fine;
}

}  // namespace reparley
