reparley_library(engine
  SOURCES
    agent_past.cpp
    engine.cpp
    hop_meter.cpp
    layer.cpp
    meanings.cpp
    program.cpp
    program_compiler.cpp
    rules.cpp
    transit.cpp
  PUBLIC reparley::protocols)
