#pragma once

#include <string>
#include <string_view>

#include "support/diagnostic.hpp"
#include "support/json_builder.hpp"

namespace reparley {

/// `code`, `severity` and `message`; then `file`, `line`, `column` and `fix` where known.
ObjectBuilder finding_of(const Diagnostic& diagnostic);

/// `ok` and `findings`, for a command to add its own members to.
ObjectBuilder findings_report(const Diagnostics& diagnostics);

/// A workflow command of GitHub Actions, which shows the diagnostic at its line of a pull request.
std::string annotation_of(const Diagnostic& diagnostic, std::string_view details = "");

}  // namespace reparley
