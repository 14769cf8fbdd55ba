reparley_library(launcher
  SOURCES
    child_process.cpp
    console.cpp
    control_channel.cpp
    hosting.cpp
    launcher.cpp
    line_process.cpp
    local_hosting.cpp
    procedure_program.cpp
    signals.cpp
    supervision.cpp
  PUBLIC reparley::host)
