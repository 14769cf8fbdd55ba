#include "refactorings/agent/shelf.hpp"

namespace reparley::library {

Shelf agent_shelf() {
  return {"agent",
          {push_kill(), pop_kill(), narrow_send(), widen_receive(), externalize_reaction(),
           internalize_reaction()}};
}

}  // namespace reparley::library
