#include "refactorings/chain/shelf.hpp"

namespace reparley::library {

Shelf chain_shelf() { return {"chain", {}}; }

}  // namespace reparley::library
