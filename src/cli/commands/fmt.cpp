#include "cli/commands/fmt.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "dsl/formatter.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_input = "-";

struct Revision {
  SourceFile source;
  std::string text;
  bool differs = false;  ///< From the bytes that were read, so also in encoding or line ends.
};

std::optional<Revision> revise(const std::string& path, Diagnostics& diagnostics) {
  const bool piped = path == standard_input;
  const std::string name = piped ? "<stdin>" : path;
  const std::size_t most = SpecificationLimits().bytes;
  const auto bytes = piped ? read_bytes(stdin, name, most) : read_bytes(path, most);
  const auto clean = bytes ? decode_text(*bytes) : bytes;
  if (!clean) {
    const Error& error = clean.error();
    diagnostics.add(
        {error.code, bytes ? fmt::format("{}: {}", name, error.message) : error.message});
    return std::nullopt;
  }
  SourceFile source{name, *clean};
  auto text = formatted(source, diagnostics);
  if (!text) return std::nullopt;
  const bool differs = *text != *bytes;
  return Revision{std::move(source), *std::move(text), differs};
}

/// Points at the first change.
Diagnostic unformatted(const Revision& revision) {
  const std::string& old = revision.source.text;
  const bool only_encoding = old == revision.text;
  const auto same = std::ranges::mismatch(old, revision.text).in1 - old.begin();
  return {"unformatted",
          only_encoding ? "this file is not plain UTF-8 with LF line ends"
                        : "this file is not formatted; the first change would be here",
          {std::make_shared<const SourceFile>(revision.source),
           only_encoding ? 0 : static_cast<std::uint32_t>(same), 0},
          "run `reparley fmt` on it"};
}

/// Behind any symbolic link, so that the link stays and the file is still replaced all at once.
Status replace(const std::string& path, std::string_view text) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  if (!fs::is_regular_file(target, error)) {
    return Error{"unwritable",
                 fmt::format("{} is no regular file; give `-` to format a stream", path)};
  }
  if (access(target.c_str(), W_OK) != 0) return Error{"unwritable", path + " is read-only"};
  return write_file(target, text);
}

Exit format_file(const std::string& path, bool check, Diagnostics& diagnostics) {
  const auto revision = revise(path, diagnostics);
  if (!revision) return Exit::invalid;
  if (!revision->differs) return Exit::fine;
  if (check) {
    diagnostics.add(unformatted(*revision));
    return Exit::refused;
  }
  const Status replaced = replace(path, revision->text);
  if (!replaced) diagnostics.add({replaced.error().code, replaced.error().message});
  return replaced ? Exit::fine : Exit::invalid;
}

Exit format_stream(Format format) {
  Diagnostics diagnostics;
  const auto revision = revise(std::string(standard_input), diagnostics);
  if (!revision) return report(diagnostics, format);
  write_out(revision->text);
  return Exit::fine;
}

}  // namespace

Exit run_command(const FmtOptions& options) {
  if (std::ranges::count(options.files, standard_input) > 0) {
    if (options.files.size() > 1) {
      return report(Error{"bad-option", "`-` cannot be given with other files"}, options.format);
    }
    if (!options.check) return format_stream(options.format);
  }
  Diagnostics diagnostics;
  Exit worst = Exit::fine;
  for (const std::string& path : options.files) {
    worst = std::max(worst, format_file(path, options.check, diagnostics));
  }
  report(diagnostics, options.format);
  return worst;
}

}  // namespace reparley
