#pragma once

#include <string>
#include <string_view>

namespace reparley::testing {

/// A new, empty folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string path_of(std::string_view name) const;

  /// Writes a file, with the folders on its way, and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

/// A whole file, or "" if there is none.
std::string contents_of(const std::string& path);

}  // namespace reparley::testing
