target_sources(reparley_refactorings PRIVATE
  add_message.cpp
  add_middleman.cpp
  add_role.cpp
  map_role.cpp
  remove_role.cpp
  rename_message.cpp
  shelf.cpp)
