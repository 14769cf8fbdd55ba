#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace reparley::testing {

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// A real child process, in a process group of its own that dies with the object.
/// Every wait gives up after a minute, so that a hang fails its test.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, std::string_view input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  void signal(int number) const;

  /// Reads until either output has held `text`. False if the process ends first.
  bool wait_for(std::string_view text);

  /// Reads to the end of both outputs, and waits for the exit.
  Finished finish();

  const std::string& out() const { return seen_.out; }
  const std::string& err() const { return seen_.err; }

 private:
  bool read_more();

  pid_t id_ = 0;
  int out_ = -1;
  int err_ = -1;
  bool reaped_ = false;
  Finished seen_;
};

Finished run_process(const std::vector<std::string>& command, std::string_view input = "");

/// The path of a program of this build, such as "reparley".
std::string built(std::string_view program);

/// The path of a file of the repository.
std::string in_repository(std::string_view path);

}  // namespace reparley::testing
