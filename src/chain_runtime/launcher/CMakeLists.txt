reparley_library(launcher
  SOURCES
    child_process.cpp
    console.cpp
    control_channel.cpp
    hosting.cpp
    launcher.cpp
    local_hosting.cpp
    signals.cpp
    supervision.cpp
  PUBLIC reparley::host)
