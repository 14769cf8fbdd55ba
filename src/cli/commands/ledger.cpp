#include "cli/commands/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/views/sequence_chart.hpp"
#include "cli/views/table.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

Json to_json(const LedgerLine& line) {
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
      .add("state", latest.state)
      .add("life", Json::list(life))
      .build();
}

std::string roles_in(const Json& list) {
  std::vector<std::string> roles;
  for (const Json& role : list.elements()) roles.push_back(role.as_string().value_or(""));
  return fmt::to_string(fmt::join(roles, ", "));
}

std::string draw(const std::vector<LedgerLine>& lines) {
  if (lines.empty()) return "no commitment yet\n";
  std::vector<std::vector<std::string>> rows{
      {"engagement", "conversation", "version", "commitment", "debtors", "creditors", "states"}};
  for (const LedgerLine& line : lines) {
    std::string states;
    for (const CommitmentEvent& event : line.life)
      states += (states.empty() ? "" : " → ") + event.state;
    const CommitmentEvent& latest = line.latest();
    rows.push_back({latest.engagement, conversation_label(latest.conversation), latest.version,
                    latest.commitment, roles_in(latest.debtors), roles_in(latest.creditors),
                    states});
  }
  if (lines.front().latest().engagement == lines.back().latest().engagement) {
    for (auto& row : rows) row.erase(row.begin());
  }
  return draw_table(rows);
}

}  // namespace

Exit run_command(const LedgerOptions& options) {
  Diagnostics diagnostics;
  const auto state = find_state(options, diagnostics);
  if (!state) return report(diagnostics, options.format);
  const auto lines = read_ledger(state->files);
  if (!lines) return report(lines.error(), options.format);
  if (options.format == Format::json) {
    for (const LedgerLine& line : *lines) write_out(fmt::format("{}\n", to_json(line).text()));
  } else {
    write_out(draw(*lines));
  }
  return Exit::fine;
}

}  // namespace reparley
