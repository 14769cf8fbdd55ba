#include "refactorings/data/shelf.hpp"

namespace reparley::library {

Shelf data_shelf() {
  return {"data",
          {rename_field(), add_field(), remove_field(), map_values(), convert_field(), wrap_field(),
           unwrap_field(), scalar_to_list(), tag_to_key(), close_object(), translate_ids()}};
}

}  // namespace reparley::library
