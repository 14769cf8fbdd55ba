target_sources(reparley_refactorings PRIVATE
  choices.cpp
  costs.cpp
  cover.cpp
  difference.cpp
  dropped_facts.cpp
  obstacles.cpp
  planner.cpp
  role_readings.cpp
  steps.cpp
  trails.cpp)
