reparley_library(engine
  SOURCES
    agent_past.cpp
    agent_terms.cpp
    discretion.cpp
    engine.cpp
    forgery.cpp
    hop_meter.cpp
    layer.cpp
    meanings.cpp
    memory.cpp
    operations.cpp
    program.cpp
    program_compiler.cpp
    rules.cpp
    secrets.cpp
    transit.cpp
  PUBLIC reparley::protocols)
