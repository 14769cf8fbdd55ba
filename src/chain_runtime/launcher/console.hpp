#pragma once

#include <string_view>

namespace reparley {

/// Writes `who: line` to standard error, made safe for a terminal, and in one piece although
/// several processes share that stream.
void log_line(std::string_view who, std::string_view line);

}  // namespace reparley
