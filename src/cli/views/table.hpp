#pragma once

#include <string>
#include <vector>

namespace reparley {

/// Rows of cells in aligned columns, made safe for a terminal. The first row is the heading.
std::string draw_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace reparley
