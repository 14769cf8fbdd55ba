#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "chain_runtime/codec/codec.hpp"
#include "chain_runtime/codec/link_item.hpp"
#include "support/json_builder.hpp"

/// Most letters in a parcel differ from an earlier one only in their conversation, their numbers
/// and their payload. Such a letter is written as a short list that points to that one, its
/// pattern.
namespace reparley {

/// Writes the items of one parcel after another.
class ItemWriter {
 public:
  explicit ItemWriter(const Codec& codec) : codec_(codec) {}

  /// `position` is the item's in its parcel, so 0 begins the next.
  void write(LinkItem item, std::size_t position, ListBuilder& items);

 private:
  struct Pattern {
    LinkItem item;
    std::size_t position = 0;
  };

  const Codec& codec_;
  std::vector<Pattern> patterns_;
};

/// Reads the items of one parcel, in any order.
class ItemReader {
 public:
  ItemReader(const Codec& codec, const Json& items) : codec_(codec), items_(items.elements()) {}

  /// Fails as `Codec::decode_item` does.
  Result<LinkItem> read(std::size_t position);

 private:
  const Result<LinkItem>& in_full(std::size_t position);
  Result<LinkItem> by_pattern(const Json& list, std::size_t position);

  const Codec& codec_;
  std::vector<Json> items_;
  std::map<std::size_t, Result<LinkItem>> decoded_;
};

}  // namespace reparley
