#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace reparley::explorer {

using Words = std::vector<std::uint32_t>;

/// Numbers each distinct sequence of words, from 0, and stores it once, end to end with the others.
/// States, queues and sets are all such sequences. Whole sequences are compared, never just hashes,
/// so a collision cannot hide a state.
class WordTable {
 public:
  /// Its number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(std::span<const std::uint32_t> words);

  /// Valid until the next `insert`.
  std::span<const std::uint32_t> operator[](std::uint32_t id) const {
    return std::span(words_).subspan(ends_[id], ends_[id + 1] - ends_[id]);
  }

  Words copy(std::uint32_t id) const { return {(*this)[id].begin(), (*this)[id].end()}; }

  std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id_plus_one = 0;  ///< 0 if the slot is free.
  };

  void grow();

  Words words_;
  std::vector<std::size_t> ends_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

/// Appends the text's size, and then its bytes four to a word.
void append_text(Words& words, std::string_view text);

}  // namespace reparley::explorer
