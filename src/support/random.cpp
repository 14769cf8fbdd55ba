#include "support/random.hpp"

#include <fmt/core.h>

#include <random>

namespace reparley {

std::uint64_t random_bits() {
  thread_local std::random_device device("/dev/urandom");
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

std::string random_id() { return fmt::format("{:016x}", random_bits()); }

std::string uuid_of(std::uint64_t high, std::uint64_t low) {
  constexpr std::uint64_t version = 0x4000;
  constexpr std::uint64_t variant = 0x8000;
  return fmt::format("{:08x}-{:04x}-{:04x}-{:04x}-{:012x}", high >> 32, (high >> 16) & 0xFFFF,
                     version | (high & 0x0FFF), variant | ((low >> 48) & 0x3FFF),
                     low & 0xFFFF'FFFF'FFFF);
}

}  // namespace reparley
