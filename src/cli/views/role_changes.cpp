#include "cli/views/role_changes.hpp"

#include <fmt/core.h>

#include "dsl/printer.hpp"
#include "refactorings/catalogue.hpp"
#include "support/json_builder.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

using Lines = std::vector<std::string>;

Lines chain_of(const RoleChanges& role) {
  Lines lines;
  lines.reserve(role.chain.size());
  for (const Interceptor& each : role.chain) lines.push_back(to_text(each));
  return lines;
}

std::string duty_of(const Undertaking& undertaking) {
  const auto& [direction, message, guard] = undertaking;
  const bool sends = direction == Direction::snd;
  if (guard.kind == Formula::Kind::falsity) {
    return fmt::format(fmt::runtime(sends ? "never send {}" : "stop expecting {}"),
                       to_text(message));
  }
  return fmt::format(fmt::runtime(sends ? "send {} only when [{}]" : "take {} whenever [{}]"),
                     to_text(message), to_text(guard));
}

Lines duties_of(const RoleChanges& role) {
  Lines lines;
  lines.reserve(role.undertakings.size() + role.taken_over.size() + role.left_to_chain.size() +
                role.asked_by.size());
  for (const Undertaking& each : role.undertakings) lines.push_back(duty_of(each));
  for (Interceptor each : role.taken_over) {
    each.by_agent = false;
    lines.push_back("do this itself: " + to_text(each));
  }
  for (const Interceptor& each : role.left_to_chain) {
    lines.push_back("leave this to its chain: " + to_text(each));
  }
  for (const Step& step : role.asked_by) {
    lines.push_back(fmt::format("heed {}: {}", to_text(step),
                                find_refactoring(step.refactoring.text)->agent_change));
  }
  return lines;
}

Lines lines_of(const std::vector<DeclarationChange>& changes) {
  Lines lines;
  lines.reserve(changes.size());
  for (const auto& [name, before, after, details] : changes) {
    if (before && !after) lines.push_back("- " + *before);
    if (after && !before) lines.push_back("+ " + *after);
    for (const std::string& each : details)
      lines.push_back(fmt::format("~ {}: {}", to_text(name), each));
  }
  return lines;
}

std::string section(std::string_view heading, const Lines& lines) {
  std::string text = lines.empty() ? "" : fmt::format("  {}\n", heading);
  for (const std::string& line : lines) text += fmt::format("    {}\n", printable(line));
  return text;
}

std::string heading_of(const RoleChanges& role) {
  if (!role.before) return to_text(*role.after) + " (new)";
  if (!role.after) return to_text(*role.before) + " (removed)";
  if (role.before == role.after) return to_text(*role.after);
  return fmt::format("{} (was {})", to_text(*role.after), to_text(*role.before));
}

std::string text_of(const RoleChanges& role) {
  const std::string changes =
      section("sends", lines_of(role.sends)) + section("gets", lines_of(role.gets)) +
      section("owes", lines_of(role.owes)) + section("is owed", lines_of(role.is_owed)) +
      section("its chain takes on", chain_of(role));
  std::string duties = section("its agent must", duties_of(role));
  if (duties.empty() && role.before && role.after) duties = "  its agent needs no change\n";
  return fmt::format("\n{}\n{}{}", printable(heading_of(role)), changes, duties);
}

Json list_of(const std::vector<DeclarationChange>& changes) {
  std::vector<Json> entries;
  entries.reserve(changes.size());
  for (const auto& [name, before, after, details] : changes) {
    entries.push_back(ObjectBuilder()
                          .add("name", name.text)
                          .add("before", before)
                          .add("after", after)
                          .add("details", Json::strings(details))
                          .build());
  }
  return Json::list(entries);
}

Json json_of(const RoleChanges& role) {
  const auto name = [](const std::optional<Name>& each) {
    return each ? Json::string(each->text) : Json();
  };
  return ObjectBuilder()
      .add("before", name(role.before))
      .add("after", name(role.after))
      .add("sends", list_of(role.sends))
      .add("gets", list_of(role.gets))
      .add("owes", list_of(role.owes))
      .add("is_owed", list_of(role.is_owed))
      .add("chain", Json::strings(chain_of(role)))
      .add("agent", Json::strings(duties_of(role)))
      .build();
}

}  // namespace

std::string describe(const std::vector<RoleChanges>& roles, const Name& from, const Name& to,
                     Format format) {
  if (format != Format::json) {
    std::string text = printable(fmt::format("From {} to {}", to_text(from), to_text(to))) + "\n";
    for (const RoleChanges& role : roles) text += text_of(role);
    return text;
  }
  std::vector<Json> entries;
  entries.reserve(roles.size());
  for (const RoleChanges& role : roles) entries.push_back(json_of(role));
  ObjectBuilder report;
  report.add("ok", true)
      .add("from", from.text)
      .add("to", to.text)
      .add("roles", Json::list(entries));
  return report.text() + "\n";
}

}  // namespace reparley
