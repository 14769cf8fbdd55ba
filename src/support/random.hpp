#pragma once

#include <cstdint>
#include <string>

namespace reparley {

/// 64 bits from the operating system's generator.
std::uint64_t random_bits();

/// 16 random hexadecimal digits: a name that no other store or stream has.
std::string random_id();

/// The version 4 UUID made of these bits.
std::string uuid_of(std::uint64_t high, std::uint64_t low);

}  // namespace reparley
