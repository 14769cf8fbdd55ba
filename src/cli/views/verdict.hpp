#pragma once

#include <span>
#include <string>

#include "cli/output.hpp"
#include "support/json_builder.hpp"
#include "verification/verifier.hpp"

namespace reparley {

Exit exit_for(const Verdict& verdict);

/// Puts what loading the file had to say before the verdict's own findings.
void prepend(const Diagnostics& diagnostics, Verdict& verdict);

/// `ok`, `findings` (an error with its `trace`), `verdict`, `covered`, and `failed_at` or
/// `cut_short`.
ObjectBuilder to_json(const Verdict& verdict, const Program& program);

/// Each finding, an error with its sequence chart, and then which bounds were covered.
std::string describe(const Verdict& verdict, const Program& program, Format format);

/// What one mix of versions came to.
struct Adoption {
  Cast cast;
  Verdict verdict;
};

/// A table of which mixes are safe.
std::string describe(std::span<const Adoption> mixes, const Program& program, Format format);

}  // namespace reparley
