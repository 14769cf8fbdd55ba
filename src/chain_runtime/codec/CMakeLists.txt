reparley_library(codec
  SOURCES codec.cpp json_reader.cpp link_frame.cpp
  PUBLIC reparley::engine)
