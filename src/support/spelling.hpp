#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reparley {

/// The candidate that `typed` is most likely a slip for, if any is near enough.
std::optional<std::string> nearest_spelling(std::string_view typed,
                                            std::span<const std::string> candidates);

/// "did you mean `x`?" if a candidate is near, else the choices if they are few, else "".
std::string suggest(std::string_view typed, std::span<const std::string> candidates);

/// "`a`, `b` or `c`", with `conjunction` for the last gap.
std::string enumerate(std::span<const std::string> words, std::string_view conjunction);

/// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace reparley
