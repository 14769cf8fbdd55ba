#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/transport/descriptor.hpp"
#include "support/result.hpp"

namespace reparley {

/// A file that one owner holds at a time, until this object or its process ends in any way.
class LockFile {
 public:
  /// Waits a moment for an owner that is on its way out. Fails with `held` if the file stays held,
  /// and otherwise with `unwritable`.
  static Result<LockFile> take(const std::string& path, Error held);

  /// What the owner has published. Nothing if there is no owner, since its words are then stale.
  static std::optional<std::string> read_if_held(const std::string& path);

  /// Takes one short line, which only the same user can read.
  Status publish(std::string_view text) const;

 private:
  LockFile(Descriptor file, std::string path) : file_(std::move(file)), path_(std::move(path)) {}

  Descriptor file_;
  std::string path_;
};

}  // namespace reparley
