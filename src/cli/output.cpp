#include "cli/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "cli/views/findings.hpp"
#include "refactorings/migration_runner.hpp"
#include "support/random.hpp"

namespace reparley {
namespace {

namespace fs = std::filesystem;

bool write_all(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool write_in_place(const fs::path& path, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), "wbe");
  if (file == nullptr) return false;
  const bool written = write_all(file, text);
  return std::fclose(file) == 0 && written;
}

/// `old` is the status of `path`, whose permissions stay.
bool put_in_place(const std::string& draft, const std::string& path, const fs::file_status& old) {
  std::error_code ignored;  // Some file systems have no permissions.
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  return std::rename(draft.c_str(), path.c_str()) == 0;
}

}  // namespace

void write_out(std::string_view text) {
  if (write_all(stdout, text)) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void write_err(std::string_view text) { write_all(stderr, text); }

Status write_file(const std::string& path, std::string_view text) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  // A device, a pipe or a link must stay what it is.
  const bool replaceable = !fs::exists(status) || fs::is_regular_file(status);
  const std::string draft = replaceable ? fmt::format("{}.{}", path, random_id()) : path;
  if (write_in_place(draft, text) && (!replaceable || put_in_place(draft, path, status))) return {};
  Error error{"unwritable", fmt::format("cannot write {}: {}", path, std::strerror(errno))};
  if (replaceable) fs::remove(draft, ignored);
  return error;
}

Exit exit_for(const Diagnostics& diagnostics) {
  Exit worst = Exit::fine;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::warning) continue;
    worst = std::max(worst, is_refusal(diagnostic) ? Exit::refused : Exit::invalid);
  }
  return worst;
}

Exit report(const Diagnostics& diagnostics, Format format) {
  if (format == Format::json) {
    write_out(findings_report(diagnostics).text() + "\n");
  } else if (format == Format::github) {
    for (const Diagnostic& diagnostic : diagnostics.all()) write_out(annotation_of(diagnostic));
  } else {
    write_err(render(diagnostics));
  }
  return exit_for(diagnostics);
}

Exit report(const Error& error, Format format) {
  Diagnostics diagnostics;
  diagnostics.add({error.code, error.message});
  return report(diagnostics, format);
}

}  // namespace reparley
