#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "dsl/syntax/tree.hpp"
#include "support/diagnostic.hpp"

namespace reparley::dsl {

/// No limit on nesting can be raised past this, which an 8 MiB stack bears with room to spare.
inline constexpr std::size_t deepest_nesting = 4096;

/// How much of a file's tree to keep.
enum class Detail {
  imports,  ///< A row of `import_path` nodes with no root. Checks a file in next to no memory.
  everything,
};

/// Reports every syntax error that it can tell apart, and leaves those statements out of the tree.
/// Empty only if the file is nested too deep. Offsets have 32 bits, so it must be under 4 GiB.
std::optional<SyntaxTree> parse_file(const std::shared_ptr<const SourceFile>& file, Detail detail,
                                     std::size_t max_depth, Diagnostics& diagnostics);

}  // namespace reparley::dsl
