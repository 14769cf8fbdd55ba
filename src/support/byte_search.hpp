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

/// A bit for each byte of the block at `at` that passes `test`, the first lowest. Reads nothing
/// from `end` on.
template <class Test>
unsigned marks_in_block(const char* at, const char* end, Test test) {
#ifdef __SSE2__
  if (end - at >= block_size) {
    Block bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    return _mm_movemask_epi8(std::bit_cast<__m128i>(test(bytes)));
  }
#endif
  unsigned marks = 0;
  for (std::ptrdiff_t i = 0; i < block_size && i < end - at; ++i)
    marks |= (test(static_cast<signed char>(at[i])) ? 1U : 0U) << i;
  return marks;
}

/// The first byte that passes `test`, or `end`.
template <class Test>
const char* find_byte(const char* at, const char* end, Test test) {
  for (; end - at >= block_size; at += block_size) {
    if (const unsigned marks = marks_in_block(at, end, test)) return at + std::countr_zero(marks);
  }
  while (at < end && !test(static_cast<signed char>(*at))) ++at;
  return at;
}

/// Past the ASCII characters that stand for themselves in a JSON string.
inline const char* skip_plain_characters(const char* at, const char* end) {
  return find_byte(at, end,
                   [](auto bytes) { return bytes < ' ' || bytes == '"' || bytes == '\\'; });
}

}  // namespace reparley
