#pragma once

#include <sys/resource.h>

#include <csignal>

namespace reparley::testing {

/// While it lives, this process can write to no file past its first `bytes`.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes = 0) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit lowered{bytes, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &lowered);
  }

  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

 private:
  rlimit usual_{};
};

}  // namespace reparley::testing
