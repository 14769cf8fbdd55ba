#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "dsl/syntax/tree.hpp"
#include "support/diagnostic.hpp"

namespace reparley::dsl {

/// No limit on nesting can be raised past this, which an 8 MiB stack bears with room to spare.
inline constexpr std::size_t deepest_nesting = 4096;

/// How much of a file's tree to keep, from the least to the most.
enum class Detail {
  imports,  ///< A row of `import_path` nodes with no root. Checks a file in next to no memory.
  model,    ///< What the builders read.
  layout,   ///< With a node for each block, statement and entry too.
};

/// The limits on a specification, and what its files so far have used.
struct Quota {
  std::size_t max_depth = 0;
  std::size_t max_terms = 0;
  std::size_t terms = 0;
};

/// Reports every syntax error that it can tell apart, and leaves those statements out of the tree.
/// Empty only if the file is past the quota. Offsets have 32 bits, so it must be under 4 GiB.
std::optional<SyntaxTree> parse_file(const std::shared_ptr<const SourceFile>& file, Detail detail,
                                     Quota& quota, Diagnostics& diagnostics);

}  // namespace reparley::dsl
