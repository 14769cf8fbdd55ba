#include "refactorings/protocol/shelf.hpp"

namespace reparley::library {

Shelf protocol_shelf() {
  return {"protocol",
          {
              add_role(),          map_role(),           remove_role(),        rename_message(),
              add_message(),       remove_message(),     add_middleman(),      remove_middleman(),
              split_message(),     merge_message(),      split_by_value(),     merge_with_tag(),
              absorb_message(),    answer_locally(),     answer_on_timeout(),  add_procedure(),
              delete_procedure(),  add_reaction(),       strengthen_guard(),   weaken_guard(),
              add_proposition(),   remove_proposition(), rename_proposition(), add_commitment(),
              remove_commitment(), rename_commitment(),  add_deadline(),       protocol_kill(),
          }};
}

}  // namespace reparley::library
