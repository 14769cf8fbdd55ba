#include "dsl/imports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "dsl/syntax/parser.hpp"
#include "support/json_string.hpp"
#include "support/spelling.hpp"
#include "support/text_file.hpp"

namespace reparley::dsl {
namespace {

namespace fs = std::filesystem;

/// A place holds an offset of 32 bits.
constexpr std::size_t most_bytes = std::numeric_limits<std::uint32_t>::max();

/// The one path that all ways to a file share.
fs::path identity_of(const fs::path& path) {
  std::error_code error;
  fs::path identity = fs::weakly_canonical(path, error);
  return error ? path : identity;
}

/// Without `..` where that names the same file, which it may not behind a symbolic link.
std::string display_name(const fs::path& path, const fs::path& identity) {
  const fs::path plain = path.lexically_normal();
  return plain == path || identity_of(plain) == identity ? plain : identity;
}

/// "did you mean `lib/pay.rp`?", if the folder of the missing file has one of a like name.
std::string suggest_file(const fs::path& missing, fs::path written) {
  std::vector<std::string> names;
  std::error_code error;
  const fs::path folder = missing.has_parent_path() ? missing.parent_path() : ".";
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".rp") names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  const std::string typed = missing.filename();
  const auto nearest = std::ranges::binary_search(names, typed + ".rp")
                           ? typed + ".rp"
                           : nearest_spelling(typed, names);
  if (!nearest) return {};
  return fmt::format("did you mean `{}`?", written.replace_filename(*nearest).string());
}

/// Walks the imports depth first. It keeps its own stack, since a chain of them can be long.
class Gatherer {
 public:
  Gatherer(const SpecificationLimits& limits, Diagnostics& diagnostics)
      : max_bytes_(std::min(limits.bytes, most_bytes)),
        quota_{limits.depth, limits.terms()},
        diagnostics_(diagnostics),
        earlier_errors_(diagnostics.errors()) {}

  std::vector<std::shared_ptr<const SourceFile>> gather(SourceFile root) {
    seen_.insert(identity_of(root.name));
    enter(std::move(root), {});
    std::vector<std::shared_ptr<const SourceFile>> files;
    while (!visits_.empty() && !stopped()) {
      if (Visit& visit = visits_.back(); visit.followed < visit.imports.size()) {
        const Node import = visit.imports[visit.followed++];
        follow(decode_json_string(import.text()), import.place());
      } else {
        files.push_back(std::move(visit.file));
        visits_.pop_back();
      }
    }
    return files;
  }

 private:
  struct Visit {
    std::shared_ptr<const SourceFile> file;
    SyntaxTree imports;
    std::uint32_t followed = 0;
  };

  bool stopped() const {
    return past_limit_ || (diagnostics_.full() && diagnostics_.errors() > earlier_errors_);
  }

  void enter(SourceFile source, const Place& import) {
    if (source.text.size() > max_bytes_ - bytes_) return refuse_size(source.name, import);
    bytes_ += source.text.size();
    auto file = std::make_shared<const SourceFile>(std::move(source));
    auto imports = parse_file(file, Detail::imports, quota_, diagnostics_);
    past_limit_ = !imports;
    if (imports) visits_.push_back({std::move(file), *std::move(imports)});
  }

  void follow(const std::string& written, const Place& import) {
    if (written.empty() || written.find('\0') != std::string::npos) {
      return diagnostics_.add({"syntax", "expected the name of a file", import});
    }
    const fs::path path = fs::path(import.file->name).parent_path() / written;
    if (seen_.contains(path)) return;
    const fs::path identity = identity_of(path);
    const bool is_new = seen_.insert(identity).second;
    seen_.insert(path);
    if (is_new) read(display_name(path, identity), written, import);
  }

  void read(const std::string& name, const std::string& written, const Place& import) {
    // Reading a pipe could wait for ever.
    std::error_code error;
    const fs::file_status status = fs::status(name, error);
    if (fs::is_other(status)) {
      return diagnostics_.add({"unreadable", fmt::format("{} is no regular file", name), import});
    }
    auto text = read_text_file(name, max_bytes_ - bytes_);
    if (text) return enter({name, *std::move(text)}, import);
    if (text.error().code == "limit") return refuse_size(name, import);
    diagnostics_.add({text.error().code, text.error().message, import,
                      fs::exists(status) ? "" : suggest_file(name, written)});
  }

  void refuse_size(const std::string& name, const Place& import) {
    const std::string subject =
        import.file ? fmt::format("with {}, the specification", name) : name;
    diagnostics_.add(
        {"limit", fmt::format("{} is larger than {}", subject, describe_size(max_bytes_)), import});
    past_limit_ = true;
  }

  std::size_t max_bytes_;
  Quota quota_;
  Diagnostics& diagnostics_;
  std::size_t earlier_errors_;

  std::vector<Visit> visits_;
  std::set<std::string> seen_;  ///< Identities, and the paths already resolved to them.
  std::size_t bytes_ = 0;
  bool past_limit_ = false;
};

}  // namespace

std::vector<std::shared_ptr<const SourceFile>> gather_files(SourceFile root,
                                                            const SpecificationLimits& limits,
                                                            Diagnostics& diagnostics) {
  return Gatherer(limits, diagnostics).gather(std::move(root));
}

}  // namespace reparley::dsl
