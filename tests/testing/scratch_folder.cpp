#include "testing/scratch_folder.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/random.hpp"

namespace reparley::testing {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : path_(fs::temp_directory_path() / ("reparley-" + random_id())) {
  fs::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string ScratchFolder::path_of(std::string_view name) const { return fs::path(path_) / name; }

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::string path = path_of(name);
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace reparley::testing
