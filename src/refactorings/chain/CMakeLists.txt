target_sources(reparley_refactorings PRIVATE
  drop_dead_interceptors.cpp
  fusion.cpp
  kills.cpp
  layered_chains.cpp
  lines.cpp
  merge_interceptors.cpp
  move_kill.cpp
  optimise_chains.cpp
  propagate_kill.cpp
  shelf.cpp
  shortening.cpp
  split_interceptor.cpp
  swap_interceptors.cpp
  traffic.cpp)
