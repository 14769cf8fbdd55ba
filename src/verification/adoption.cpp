#include "verification/adoption.hpp"

#include <fmt/core.h>

#include <utility>

namespace reparley {
namespace {

constexpr std::size_t most_mixes = 1024;

Cast options_of(const Program& program, RoleId role) {
  Cast options;
  if (!program.default_speech(role)) options.emplace_back();
  for (VersionId version = 0; version <= program.last_version(); ++version) {
    if (program.version(version).has(role)) options.emplace_back(version);
  }
  return options;
}

}  // namespace

Result<std::vector<Cast>> every_mix(const Program& program) {
  std::vector<Cast> mixes{Cast()};
  for (RoleId role = 0; role < program.role_count(); ++role) {
    const Cast options = options_of(program, role);
    if (mixes.size() * options.size() > most_mixes) {
      return Error{"limit",
                   fmt::format("there are more than {} mixes of versions; verify those that "
                               "matter with --speaks",
                               most_mixes)};
    }
    for (const Cast& partial : std::exchange(mixes, {})) {
      for (const auto& speaks : options) mixes.emplace_back(partial).push_back(speaks);
    }
  }
  return mixes;
}

}  // namespace reparley
