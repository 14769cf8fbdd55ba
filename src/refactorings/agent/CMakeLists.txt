target_sources(reparley_refactorings PRIVATE
  externalize_reaction.cpp
  internalize_reaction.cpp
  narrow_send.cpp
  pop_kill.cpp
  push_kill.cpp
  shelf.cpp
  terms.cpp
  widen_receive.cpp)
