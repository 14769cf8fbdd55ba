#pragma once

#include <cstddef>
#include <vector>

#include "protocols/migration.hpp"

namespace reparley::planner {

/// One account of the roles that only one of two protocols has.
struct RoleReading {
  std::vector<RoleMapping> renamed;
  std::vector<Name> added;
  std::vector<Name> removed;
};

/// From one to `wanted` of them, likeliest first. A role is likely to have become the one that
/// sends and receives messages with the same names and meanings.
std::vector<RoleReading> role_readings(const Protocol& source, const Protocol& target,
                                       std::size_t wanted);

}  // namespace reparley::planner
