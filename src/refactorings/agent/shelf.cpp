#include "refactorings/agent/shelf.hpp"

namespace reparley::library {

Shelf agent_shelf() {
  return {"agent",
          {push_kill::definition(), pop_kill::definition(), narrow_send::definition(),
           widen_receive::definition(), externalize_reaction::definition(),
           internalize_reaction::definition()}};
}

}  // namespace reparley::library
