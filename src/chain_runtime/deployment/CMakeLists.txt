reparley_library(deployment
  SOURCES address.cpp deployment.cpp membership.cpp provisions.cpp
  PUBLIC reparley::engine
  PRIVATE tomlplusplus::tomlplusplus)
