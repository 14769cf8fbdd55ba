#include "cli/views/folded_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "cli/views/table.hpp"

namespace reparley {

std::string first_few(const std::vector<std::string>& words) {
  if (words.size() <= 3) return fmt::to_string(fmt::join(words, ", "));
  return fmt::format("{}, {} and {} more", words[0], words[1], words.size() - 2);
}

void FoldedTable::Merged::add(const Cell& cell) {
  count += cell.count;
  for (const std::string& word : cell.words) {
    if (seen.insert(word).second) words.push_back(word);
  }
}

void FoldedTable::add(const std::vector<Cell>& cells, const std::string& remark) {
  std::vector<std::string> likeness;
  likeness.reserve(cells.size());
  for (const Cell& cell : cells) likeness.push_back(cell.likeness);
  const auto [place, fresh] = row_by_likeness_.emplace(std::move(likeness), rows_.size());
  if (fresh) rows_.emplace_back(heading_.size());
  std::vector<Merged>& row = rows_[place->second];
  for (std::size_t i = 0; i < cells.size(); ++i) row.at(i).add(cells[i]);
  if (fresh && !remark.empty()) row.back().add(text(remark));
}

std::string FoldedTable::draw() const {
  if (rows_.empty()) return {};
  std::vector<std::vector<std::string>> lines(rows_.size() + 1);
  for (std::size_t column = 0; column < heading_.size(); ++column) {
    std::vector<std::string> cells{heading_[column]};
    for (const auto& row : rows_) {
      const Merged& cell = row[column];
      cells.push_back(cell.count > 0 ? std::to_string(cell.count) : first_few(cell.words));
    }
    if (std::all_of(cells.begin() + 1, cells.end(), std::mem_fn(&std::string::empty))) continue;
    for (std::size_t i = 0; i < cells.size(); ++i)
      lines[i].push_back(cells[i].empty() ? "-" : cells[i]);
  }
  return draw_table(lines);
}

}  // namespace reparley
