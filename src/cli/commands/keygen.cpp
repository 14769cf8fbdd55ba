#include "cli/commands/keygen.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "chain_runtime/deployment/keys.hpp"
#include "chain_runtime/transport/descriptor.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

/// New files, which are removed again unless they are kept.
class KeyFiles {
 public:
  KeyFiles() = default;
  KeyFiles(const KeyFiles&) = delete;
  KeyFiles& operator=(const KeyFiles&) = delete;

  ~KeyFiles() {
    for (const std::string& path : paths_) unlink(path.c_str());
  }

  Status add_pair(const std::string& path, const SecretKey& secret) {
    std::error_code ignored;  // Opening the file tells what is wrong.
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    if (Status added = add(path, secret.reveal() + "\n", 0600); !added) return added;
    return add(path + ".pub", secret.public_key().text + "\n", 0644);
  }

  void keep() { paths_.clear(); }

 private:
  Status add(const std::string& path, std::string_view line, mode_t mode) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!file && errno == EEXIST) return why_taken(path);
    if (file) paths_.push_back(path);
    if (file && write(file.number(), line.data(), line.size()) == std::ssize(line) &&
        fsync(file.number()) == 0) {
      return {};
    }
    return Error{"unwritable", fmt::format("cannot write {}: {}", path, std::strerror(errno))};
  }

  Error why_taken(const std::string& path) const {
    const bool is_new = std::ranges::any_of(paths_, [&](const std::string& made) {
      std::error_code ignored;
      return std::filesystem::equivalent(made, path, ignored);
    });
    if (!is_new)
      return {"file-exists", fmt::format("{} exists, and a key never replaces a file", path)};
    return {"bad-option",
            fmt::format("the name {} is given twice{}", path,
                        path.ends_with(".pub") ? ", counting each key's `.pub` file" : "")};
  }

  std::vector<std::string> paths_;
};

}  // namespace

Exit run_command(const KeygenOptions& options) {
  KeyFiles files;
  std::string lines;
  for (const std::string& path : options.files) {
    const SecretKey secret = SecretKey::generate();
    if (const Status added = files.add_pair(path, secret); !added) {
      return report(added.error(), options.format);
    }
    const std::string& key = secret.public_key().text;
    lines += options.format == Format::json
                 ? ObjectBuilder().add("file", path).add("key", key).text()
                 : key;
    lines += '\n';
  }
  files.keep();
  write_out(lines);
  return Exit::fine;
}

}  // namespace reparley
