#include "chain_runtime/launcher/open_files.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

namespace reparley {
namespace {

// Each ZeroMQ socket takes a descriptor, and so does each connection.
constexpr std::size_t files_per_process = 32;
constexpr std::size_t files_per_party = 20;
constexpr std::size_t files_per_peer = 5;

}  // namespace

Status make_room_for(std::size_t parties, std::size_t peers) {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return {};
  const rlimit most{files.rlim_max, files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &most) == 0) files = most;
  const std::size_t needed = files_per_process + parties * files_per_party + peers * files_per_peer;
  if (needed <= files.rlim_cur) return {};
  return Error{"limit",
               fmt::format("this process needs about {} open files, and may have {}; raise "
                           "`ulimit -Hn`, or host fewer parties in it",
                           needed, files.rlim_cur)};
}

}  // namespace reparley
