reparley_library(refactorings
  SOURCES
    allowance.cpp
    arguments.cpp
    catalogue.cpp
    chain_check.cpp
    dead_reactions.cpp
    draft.cpp
    editor.cpp
    first_draft.cpp
    map_check.cpp
    map_reader.cpp
    migration_order.cpp
    migration_runner.cpp
    operation_check.cpp
    preconditions.cpp
    reactions.cpp
    recipes.cpp
    role_changes.cpp
    substitution.cpp
    target_check.cpp
  PUBLIC reparley::protocols)

add_subdirectory(protocol)
add_subdirectory(data)
add_subdirectory(agent)
add_subdirectory(chain)
add_subdirectory(planner)
