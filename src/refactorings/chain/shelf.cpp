#include "refactorings/chain/shelf.hpp"

namespace reparley::library {

Shelf chain_shelf() {
  return {"chain",
          {move_kill(), propagate_kill(), swap_interceptors(), merge_interceptors(),
           split_interceptor(), drop_dead_interceptors(), optimise_chains()}};
}

}  // namespace reparley::library
