#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace reparley {

/// "a, b, c", or "a, b and 7 more".
std::string first_few(const std::vector<std::string>& words);

/// A table in which rows that are alike become one, so that those stand out which are not.
class FoldedTable {
 public:
  struct Cell {
    std::string likeness;  ///< Rows are alike if each of their cells has the same.
    std::vector<std::string> words;
    std::uint64_t count = 0;
  };

  /// Must be the same in all rows that become one.
  static Cell text(const std::string& text) { return {text, {text}}; }

  /// Names of one family are listed together.
  static Cell names(std::vector<std::string> names, std::string family) {
    return {std::move(family), std::move(names)};
  }

  /// Counts are added up, but none is not like some.
  static Cell count(std::uint64_t count) { return {count > 0 ? "some" : "", {}, count}; }

  explicit FoldedTable(std::vector<std::string> heading) : heading_(std::move(heading)) {}

  /// `remark` is a last cell, which a folded row takes from the first of its kind.
  void add(const std::vector<Cell>& cells, const std::string& remark = "");

  /// Leaves out the columns that are empty, and gives "" if there is no row.
  std::string draw() const;

 private:
  struct Merged {
    std::vector<std::string> words;
    std::set<std::string> seen;
    std::uint64_t count = 0;

    void add(const Cell& cell);
  };

  std::vector<std::string> heading_;
  std::vector<std::vector<Merged>> rows_;
  std::map<std::vector<std::string>, std::size_t> row_by_likeness_;
};

}  // namespace reparley
