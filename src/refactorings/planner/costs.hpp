#pragma once

#include <span>

#include "protocols/name.hpp"

/// What makes one reading less likely than another: steps first, then doubts, and last the names.
namespace reparley::planner {

inline constexpr int doubt_cost = 1000;
inline constexpr int step_cost = 10 * doubt_cost;

/// Even, and well under one doubt. It grows with how much of the old name none of the new ones has.
int cost_of_renaming(const Name& old, std::span<const Name> successors);

}  // namespace reparley::planner
