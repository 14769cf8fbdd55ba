#include "refactorings/protocol/shelf.hpp"

namespace reparley::library {

Shelf protocol_shelf() {
  return {
      "protocol",
      {add_role(), map_role(), remove_role(), rename_message(), add_message(), add_middleman()}};
}

}  // namespace reparley::library
