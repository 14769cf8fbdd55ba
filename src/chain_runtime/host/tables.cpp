#include "chain_runtime/host/tables.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>

namespace reparley {
namespace {

using RowName = std::pair<std::string_view, std::string_view>;

/// Of several changes to one row, only the last counts.
std::map<RowName, const Row*> net_effect(const std::vector<Row>& changes) {
  std::map<RowName, const Row*> last;
  for (const Row& row : changes) last[{row.table, row.key}] = &row;
  return last;
}

}  // namespace

Tables::Tables(const PartyContext& context) : context_(context) {
  for (const Engagement& engagement : context.member.engagements) {
    sizes_[&engagement] = context.store.count_rows(engagement.name.text);
  }
}

Status Tables::change(const Engagement& engagement, const std::vector<Row>& changes) {
  if (changes.empty()) return {};
  const std::string& owner = engagement.name.text;
  const PartyLimits& limits = context_.member.limits;
  const auto rows = net_effect(changes);
  std::size_t size = sizes_.at(&engagement);
  for (const auto& [name, row] : rows) {
    if (row->value && row->key.size() + row->value->text().size() > limits.message.bytes) {
      return Error{"limit", fmt::format("a row of `{}` is larger than `message_size`", row->table)};
    }
    if (context_.store.row(owner, row->table, row->key)) --size;
    if (row->value) ++size;
  }
  // Under a limit that has been lowered, rows can still be changed and removed.
  if (size > limits.rows && size > sizes_.at(&engagement)) {
    return Error{"limit", fmt::format("the tables of `{}` are full, at {} rows; raise `rows` in "
                                      "`[limits]`",
                                      owner, limits.rows)};
  }
  for (const auto& [name, row] : rows) {
    context_.store.save_row(owner, row->table, row->key, row->value);
  }
  sizes_.at(&engagement) = size;
  return {};
}

}  // namespace reparley
