#pragma once

#include <cstddef>

#include "support/result.hpp"

namespace reparley {

/// Raises this process's limit on open files as far as it may. Fails with `limit` if that is too
/// little to host so many parties, with so many peers in all.
Status make_room_for(std::size_t parties, std::size_t peers);

}  // namespace reparley
