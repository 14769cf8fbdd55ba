#include "chain_runtime/launcher/console.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "support/unicode.hpp"

namespace reparley {

void log_line(std::string_view who, std::string_view line) {
  std::fputs(fmt::format("{}: {}\n", who, printable(line)).c_str(), stderr);
}

}  // namespace reparley
