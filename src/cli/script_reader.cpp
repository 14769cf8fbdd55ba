#include "cli/script_reader.hpp"

#include <memory>
#include <utility>

#include "cli/output.hpp"
#include "protocols/payload.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

constexpr MessageLimits limits;

std::string fix_for(const Error& error, std::string_view line) {
  if (error.code != "bad-json") return "";
  if (line.find("“") != std::string_view::npos) return "use straight quotes, not curly ones";
  return "write one whole JSON object on each line";
}

}  // namespace

// A line that holds somewhat too large a message is read, so that the chain refuses it as at run
// time.
ScriptReader::ScriptReader(int descriptor) : lines_(descriptor, 2 * limits.bytes) {}

const std::optional<Json>& ScriptReader::peek() { return peeked_ = next(); }

std::optional<Json> ScriptReader::next() {
  if (peeked_) return std::exchange(peeked_, std::nullopt);
  while (const auto line = lines_.next()) {
    line_ = *line ? with_plain_spaces(**line) : "";
    if (*line && line_.find_first_not_of(" \t") == std::string::npos) continue;
    auto json = *line ? Json::parse(line_, limits.depth + 1) : line->error();
    if (json) return *json;
    reject(json.error());
  }
  return std::nullopt;
}

void ScriptReader::reject(const Error& error) {
  had_errors_ = true;
  const std::string earlier_lines(lines_.line_number() - 1, '\n');
  const auto file =
      std::make_shared<const SourceFile>(SourceFile{"<stdin>", earlier_lines + line_});
  write_err(render(
      {error.code, error.message, place_at(file, lines_.line_number(), 1), fix_for(error, line_)}));
}

}  // namespace reparley
