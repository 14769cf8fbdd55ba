#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "dsl/formatting/pieces.hpp"

namespace reparley::dsl {

/// The pieces of `text` on indented lines, with the comments that stand between them there. Empty
/// if that would take more than `max_bytes`.
std::optional<std::string> lay_out(std::string_view text, std::span<const Piece> pieces,
                                   std::size_t max_bytes);

}  // namespace reparley::dsl
