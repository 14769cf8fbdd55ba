target_sources(reparley_refactorings PRIVATE
  shelf.cpp)
