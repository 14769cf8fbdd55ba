#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

/// What libFuzzer calls. Each takes any bytes, and throws if the parser breaks one of its laws.
namespace reparley::fuzz {

/// Each returns whether the parser took the bytes as good.
bool language(std::string_view bytes);
bool frames(std::string_view bytes);

inline void require(bool kept, const std::string& law) {
  if (!kept) throw std::logic_error(law);
}

}  // namespace reparley::fuzz
