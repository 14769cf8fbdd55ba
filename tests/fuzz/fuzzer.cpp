#include <cstddef>
#include <cstdint>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  reparley::fuzz::REPARLEY_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
