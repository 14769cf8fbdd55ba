target_sources(reparley_refactorings PRIVATE
  add_field.cpp
  close_object.cpp
  convert_field.cpp
  field_types.cpp
  map_values.cpp
  occurrences.cpp
  remove_field.cpp
  rename_field.cpp
  reshaping.cpp
  scalar_to_list.cpp
  shelf.cpp
  tag_to_key.cpp
  terms.cpp
  translate_ids.cpp
  unwrap_field.cpp
  wrap_field.cpp)
