#include "chain_runtime/transport/lock_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <chrono>
#include <cstring>
#include <thread>

namespace reparley {
namespace {

constexpr int attempts = 50;
constexpr std::chrono::milliseconds pause_between_attempts(20);

// These are locks on an open file description: unlike `flock`, one can be seen without taking it,
// and unlike a process's locks, it also excludes the other parties of the same process.
constexpr struct flock whole_file{.l_type = F_WRLCK, .l_whence = SEEK_SET};

Error unwritable(const std::string& path) {
  return {"unwritable", fmt::format("cannot write {}: {}", path, std::strerror(errno))};
}

}  // namespace

Result<LockFile> LockFile::take(const std::string& path, Error held) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (!file) return unwritable(path);
  for (int attempt = 1; fcntl(file.number(), F_OFD_SETLK, &whole_file) != 0; ++attempt) {
    if (errno != EAGAIN && errno != EACCES) return unwritable(path);
    if (attempt == attempts) return held;
    std::this_thread::sleep_for(pause_between_attempts);
  }
  // One that was restored from a backup may have lost its mode.
  if (fchmod(file.number(), 0600) != 0 || ftruncate(file.number(), 0) != 0) return unwritable(path);
  return LockFile(std::move(file), path);
}

std::optional<std::string> LockFile::read_if_held(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  auto owner = whole_file;
  if (!file || fcntl(file.number(), F_OFD_GETLK, &owner) != 0 || owner.l_type == F_UNLCK) {
    return std::nullopt;
  }
  std::array<char, 4096> bytes{};
  const ssize_t size = read(file.number(), bytes.data(), bytes.size());
  if (size <= 0) return std::nullopt;
  return std::string(bytes.data(), size);
}

Status LockFile::publish(std::string_view text) const {
  if (pwrite(file_.number(), text.data(), text.size(), 0) == std::ssize(text)) return {};
  return unwritable(path_);
}

}  // namespace reparley
