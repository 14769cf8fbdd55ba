#include "cli/views/findings.hpp"

#include <fmt/core.h>

#include <vector>

#include "support/unicode.hpp"

namespace reparley {
namespace {

/// Users' text must not end the command, nor a property of it.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                        : fmt::format("%{:02X}", int{c});
  }
  return result;
}

}  // namespace

std::string annotation_of(const Diagnostic& diagnostic, std::string_view details) {
  constexpr std::string_view in_property = "%\r\n:,";
  std::string properties;
  if (diagnostic.place.file) {
    const Position position = position_of(diagnostic.place);
    properties =
        fmt::format("file={},line={},col={},", escaped(diagnostic.place.file->name, in_property),
                    position.line, position.column);
  }
  std::string message = printable(diagnostic.message);
  if (!diagnostic.fix.empty()) message += "\nfix: " + printable(diagnostic.fix);
  if (!details.empty()) message.append("\n").append(details);
  return fmt::format("::{} {}title={}::{}\n", name_of(diagnostic.severity), properties,
                     diagnostic.code, escaped(message, "%\r\n"));
}

ObjectBuilder finding_of(const Diagnostic& diagnostic) {
  ObjectBuilder finding;
  finding.add("code", diagnostic.code)
      .add("severity", name_of(diagnostic.severity))
      .add("message", diagnostic.message);
  if (diagnostic.place.file) {
    const Position position = position_of(diagnostic.place);
    finding.add("file", diagnostic.place.file->name)
        .add("line", position.line)
        .add("column", position.column);
  }
  if (!diagnostic.fix.empty()) finding.add("fix", diagnostic.fix);
  return finding;
}

ObjectBuilder findings_report(const Diagnostics& diagnostics) {
  std::vector<Json> findings;
  for (const Diagnostic& each : diagnostics.all()) findings.push_back(finding_of(each).build());
  ObjectBuilder report;
  report.add("ok", diagnostics.errors() == 0).add("findings", Json::list(findings));
  return report;
}

}  // namespace reparley
