reparley_library(verification
  SOURCES
    cast.cpp
    happening.cpp
    simulation/script.cpp
    simulation/simulator.cpp
  PUBLIC reparley::engine)
