#include "refactorings/chain/shelf.hpp"

namespace reparley::library {

Shelf chain_shelf() {
  return {"chain",
          {move_kill::definition(), propagate_kill::definition(), swap_interceptors::definition(),
           merge_interceptors::definition(), split_interceptor::definition(),
           drop_dead_interceptors::definition(), optimise_chains::definition()}};
}

}  // namespace reparley::library
