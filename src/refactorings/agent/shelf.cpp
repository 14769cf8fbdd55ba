#include "refactorings/agent/shelf.hpp"

namespace reparley::library {

Shelf agent_shelf() { return {"agent", {}}; }

}  // namespace reparley::library
