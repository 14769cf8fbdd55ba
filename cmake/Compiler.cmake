set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# A target's files compile as one, so the compiler and clang-tidy read each header once. That takes
# a fraction of the time, and asks that the files of a target give their helpers different names.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Assertions stay on: a chain that stops loses nothing, and one that goes on wrongly may.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Leaving members out of a designated initializer is how this code asks for their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports both inside std::string and std::variant, in correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# A newer compiler's new warning should stop a contributor's change, and not a user's build.
if(DEFINED ENV{CI})
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

if(REPARLEY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(REPARLEY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -O1)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
