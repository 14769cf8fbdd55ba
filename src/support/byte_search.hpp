#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/// Searching text a block at a time. A `test` is written once, with the operators that serve for
/// one byte and for a `Block` alike. Bytes are signed, so all that are not ASCII are below zero.
namespace reparley {

inline constexpr std::ptrdiff_t block_size = 16;
using Block = signed char __attribute__((vector_size(block_size)));

/// A bit for each byte of the block at `at` that passes `test`, the first lowest. From `end` on it
/// reads nothing, and tests zeros.
template <class Test>
[[gnu::always_inline]] inline unsigned marks_in_block(const char* at, const char* end, Test test) {
  Block bytes{};
  if (end - at >= block_size) {
    std::memcpy(&bytes, at, sizeof bytes);
  } else {
    std::memcpy(&bytes, at, end - at);
  }
  const Block passed = test(bytes);
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(passed));
#else
  unsigned marks = 0;
  for (int i = 0; i < block_size; ++i) marks |= (passed[i] & 1U) << i;
  return marks;
#endif
}

/// The first byte that passes `test`, or `end`.
template <class Test>
[[gnu::always_inline]] inline const char* find_byte(const char* at, const char* end, Test test) {
  for (; end - at >= block_size; at += block_size) {
    if (const unsigned marks = marks_in_block(at, end, test)) return at + std::countr_zero(marks);
  }
  while (at < end && !test(static_cast<signed char>(*at))) ++at;
  return at;
}

/// Past the ASCII characters that stand for themselves in a JSON string.
[[gnu::always_inline]] inline const char* skip_plain_characters(const char* at, const char* end) {
  return find_byte(at, end,
                   [](auto bytes) { return bytes < ' ' || bytes == '"' || bytes == '\\'; });
}

}  // namespace reparley
