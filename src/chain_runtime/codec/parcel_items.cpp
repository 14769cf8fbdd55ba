#include "chain_runtime/codec/parcel_items.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace reparley {
namespace {

/// The places in a letter that is written short. Only `meta` may be missing.
namespace part {
enum : std::size_t { pattern, conversation, entry, cause, serial, body, meta };
}

bool are_alike(const LinkItem& one, const LinkItem& other) {
  const Envelope& a = std::get<Letter>(one.content).envelope;
  const Envelope& b = std::get<Letter>(other.content).envelope;
  return a.message == b.message && a.hops == b.hops && a.origin.role == b.origin.role &&
         a.origin.message == b.origin.message && one.engagement == other.engagement &&
         a.facts == b.facts && a.stands_for == b.stands_for;
}

std::optional<std::uint64_t> whole_number(const Json& json) {
  const auto value = json.as_integer();
  if (!value || *value < 0 || std::cmp_greater(*value, JsonReader::largest_number)) return {};
  return *value;
}

Error malformed_letter() {
  return {"bad-frame", "a short letter is malformed, or points to no full one before it"};
}

}  // namespace

void ItemWriter::write(LinkItem item, std::size_t position, ListBuilder& items) {
  if (position == 0) patterns_.clear();
  auto* letter = std::get_if<Letter>(&item.content);
  const auto fits = [&](const Pattern& pattern) { return are_alike(pattern.item, item); };
  const auto pattern = letter ? std::ranges::find_if(patterns_, fits) : patterns_.end();
  if (pattern == patterns_.end()) {
    items.add(codec_.encode(item));
    if (!letter) return;
    letter->envelope.payload = {};
    patterns_.push_back({std::move(item), position});
    return;
  }
  const Envelope& envelope = letter->envelope;
  const auto add = [&](const auto&... payload) {
    items.add_list(pattern->position, item.conversation, letter->entry, letter->cause,
                   envelope.origin.serial, payload...);
  };
  const auto& [body, meta] = envelope.payload;
  meta ? add(body, *meta) : add(body);
}

Result<LinkItem> ItemReader::read(std::size_t position) {
  if (position >= items_.size()) return Error{"bad-frame", "a parcel lacks some of its items"};
  const Json& item = items_[position];
  return item.kind() == Json::Kind::list ? by_pattern(item, position) : in_full(position);
}

const Result<LinkItem>& ItemReader::in_full(std::size_t position) {
  auto found = decoded_.find(position);
  if (found == decoded_.end())
    found = decoded_.emplace(position, codec_.decode_item(items_[position])).first;
  return found->second;
}

Result<LinkItem> ItemReader::by_pattern(const Json& list, std::size_t position) {
  std::array<Json, part::meta + 1> parts;
  std::size_t count = 0;
  for (JsonItems items(list); count < parts.size() && items.next();)
    parts.at(count++) = items.value();
  if (count <= part::body) return malformed_letter();
  const std::size_t pattern = whole_number(parts[part::pattern]).value_or(position);
  if (pattern >= position) return malformed_letter();
  Result<LinkItem> item = in_full(pattern);
  if (!item) return item;
  auto* letter = std::get_if<Letter>(&item->content);
  auto conversation = parts[part::conversation].as_string();
  const auto entry = whole_number(parts[part::entry]);
  const auto cause = whole_number(parts[part::cause]);
  const auto serial = whole_number(parts[part::serial]);
  const auto meta = count > part::meta ? std::optional(parts[part::meta]) : std::nullopt;
  if (!letter || !conversation || !entry || !cause || !serial) return malformed_letter();
  if (meta && meta->kind() != Json::Kind::object) return malformed_letter();
  item->conversation = *std::move(conversation);
  letter->entry = *entry;
  letter->cause = *cause;
  letter->envelope.origin.serial = *serial;
  letter->envelope.payload = {parts[part::body], meta};
  return item;
}

}  // namespace reparley
