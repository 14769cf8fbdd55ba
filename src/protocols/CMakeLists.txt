reparley_library(protocols
  SOURCES
    decimal.cpp
    formula.cpp
    notation.cpp
    type.cpp
    value.cpp
  PUBLIC reparley::support
  PRIVATE PkgConfig::gmp PkgConfig::sodium)
