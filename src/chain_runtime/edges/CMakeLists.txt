reparley_library(edges
  SOURCES native/frames.cpp native/native_edge.cpp
  PUBLIC reparley::transport)
