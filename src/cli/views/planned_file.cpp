#include "cli/views/planned_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "dsl/printer.hpp"
#include "dsl/syntax/token.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

std::string comment(const std::string& text) { return "  // " + printable(text) + "\n"; }

/// A comment for each of `steps` that `others` lacks.
std::string differing(const std::vector<Step>& steps, const std::vector<Step>& others) {
  std::string text;
  for (const Step& step : steps) {
    if (std::ranges::find(others, step) == others.end()) text += comment("    " + to_text(step));
  }
  return text;
}

std::string lines_of(const Plan& plan) {
  std::string text = comment(fmt::format("Verified for {}.", plan.coverage));
  for (const Step& step : plan.steps) text += fmt::format("  {};\n", to_text(step));
  for (const std::vector<Step>& rival : plan.rivals) {
    text += "\n" + comment("Another reading verifies too. Chosen:") + differing(plan.steps, rival) +
            comment("over:") + differing(rival, plan.steps);
  }
  return text;
}

struct BlockEnd {
  dsl::Token last;  ///< The token before the brace.
  dsl::Token brace;
};

/// The text has been parsed, so its braces match.
BlockEnd end_of(const Migration& migration) {
  const Place& head = migration.target.place;
  const std::string& text = head.file->text;
  BlockEnd end{.brace = dsl::token_at(text, head.offset + head.size)};
  for (int depth = 1; depth > 0;) {
    end = {end.brace, dsl::token_at(text, end.brace.end())};
    if (end.brace.is("{")) ++depth;
    if (end.brace.is("}")) --depth;
  }
  return end;
}

}  // namespace

std::string with_plans(std::vector<PlannedMigration> planned) {
  // From the end of the file, so that places still hold.
  std::ranges::sort(planned, std::greater(),
                    [](const PlannedMigration& each) { return each.migration->name.place.offset; });
  std::string text = planned.front().migration->name.place.file->text;
  for (const auto& [migration, plan] : planned) {
    const auto [last, brace] = end_of(*migration);
    const std::size_t blanks = text.find_last_not_of(" \t\r\n", brace.offset - 1) + 1;
    text.replace(blanks, brace.offset - blanks, "\n" + lines_of(plan));
    if (!last.is("{") && !last.is(";")) text.insert(last.end(), ";");
  }
  return text;
}

}  // namespace reparley
