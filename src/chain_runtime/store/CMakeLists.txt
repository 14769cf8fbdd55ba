reparley_library(store
  SOURCES database.cpp history.cpp schema.cpp store.cpp
  PUBLIC reparley::codec
  PRIVATE SQLiteCpp)
