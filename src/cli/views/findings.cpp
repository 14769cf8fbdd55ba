#include "cli/views/findings.hpp"

#include <vector>

namespace reparley {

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
