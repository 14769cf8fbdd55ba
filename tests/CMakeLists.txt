find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising a test takes far longer than running it.
add_compile_options(-O0)

add_subdirectory(testing)

add_subdirectory(support)
add_subdirectory(dsl)
add_subdirectory(agents)
add_subdirectory(protocols)
add_subdirectory(chain_runtime/engine)
add_subdirectory(chain_runtime/deployment)
add_subdirectory(chain_runtime/codec)
add_subdirectory(chain_runtime/transport)
add_subdirectory(chain_runtime/edges)
add_subdirectory(chain_runtime/host)
add_subdirectory(chain_runtime/launcher)
add_subdirectory(refactorings)
add_subdirectory(cli)
add_subdirectory(examples)
add_subdirectory(verification)
add_subdirectory(fuzz)
