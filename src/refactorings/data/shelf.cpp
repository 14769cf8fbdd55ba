#include "refactorings/data/shelf.hpp"

namespace reparley::library {

Shelf data_shelf() { return {"data", {}}; }

}  // namespace reparley::library
