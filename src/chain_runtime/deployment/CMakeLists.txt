reparley_library(deployment
  SOURCES
    address.cpp
    commitment_limit.cpp
    deployment.cpp
    keys.cpp
    membership.cpp
    party_checks.cpp
    party_table.cpp
    provisions.cpp
    toml_reader.cpp
  PUBLIC reparley::engine
  PRIVATE cppzmq tomlplusplus::tomlplusplus)
