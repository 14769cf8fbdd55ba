#pragma once

#include <cstddef>
#include <vector>

#include "refactorings/draft.hpp"

namespace reparley::library {

/// A role's chain through the earlier migrations and the steps so far.
struct WholeChain {
  /// An interceptor, and how `Editor::layer` finds it.
  struct Line {
    const Interceptor* interceptor = nullptr;
    std::size_t layer = 0;
    Name role;
    std::size_t position = 0;
  };

  std::vector<Line> lines;  ///< From the top.
  bool has_agent = false;   ///< The first version has the role.
};

WholeChain whole_chain_of(Name role, const Draft& draft);

}  // namespace reparley::library
