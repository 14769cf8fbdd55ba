#include "verification/explorer/word_table.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

namespace reparley::explorer {
namespace {

std::uint32_t hash_of(std::span<const std::uint32_t> words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(bytes));
}

}  // namespace

std::pair<std::uint32_t, bool> WordTable::insert(std::span<const std::uint32_t> words) {
  if (2 * ends_.size() > slots_.size()) grow();
  const std::uint32_t hash = hash_of(words);
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].id_plus_one != 0; at = (at + 1) & mask) {
    const std::uint32_t id = slots_[at].id_plus_one - 1;
    if (slots_[at].hash == hash && std::ranges::equal((*this)[id], words)) return {id, false};
  }
  words_.insert(words_.end(), words.begin(), words.end());
  ends_.push_back(words_.size());
  slots_[at] = {hash, size()};
  return {size() - 1, true};
}

void WordTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.id_plus_one == 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].id_plus_one != 0) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

void append_text(Words& words, std::string_view text) {
  words.push_back(static_cast<std::uint32_t>(text.size()));
  const std::size_t start = words.size();
  words.resize(start + (text.size() + 3) / 4);
  if (!text.empty()) std::memcpy(&words[start], text.data(), text.size());
}

}  // namespace reparley::explorer
