cmake_minimum_required(VERSION 3.25)
project(reparley VERSION 0.1.0 LANGUAGES CXX)

option(REPARLEY_TESTS "Build the tests" ON)
option(REPARLEY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Compiler)
include(Dependencies)
include(Targets)

# From the bottom up: each folder links only folders above it in this list.
add_subdirectory(src/support)
add_subdirectory(src/protocols)
add_subdirectory(src/dsl)
add_subdirectory(src/chain_runtime/engine)
add_subdirectory(src/chain_runtime/deployment)
add_subdirectory(src/chain_runtime/codec)
add_subdirectory(src/chain_runtime/store)
add_subdirectory(src/refactorings)
add_subdirectory(src/verification)
add_subdirectory(src/cli)
add_subdirectory(src/agents)
add_subdirectory(examples)

if(REPARLEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
