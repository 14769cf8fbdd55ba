#include "support/source.hpp"

#include <algorithm>
#include <utility>

#include "support/unicode.hpp"

namespace reparley {

Position position_of(const Place& place) {
  const std::string_view text = place.file->text;
  const std::string_view head = text.substr(0, place.offset);
  const std::string_view tail = text.substr(head.size());
  const std::string_view before = head.substr(head.rfind('\n') + 1);
  return {.line = static_cast<std::size_t>(std::ranges::count(head, '\n')) + 1,
          .column = count_characters(before) + 1,
          .before = before,
          .after = tail.substr(0, tail.find('\n'))};
}

Place place_at(std::shared_ptr<const SourceFile> file, std::size_t line, std::size_t column) {
  std::string_view rest = file->text;
  for (; line > 1 && rest.find('\n') != std::string_view::npos; --line) {
    rest.remove_prefix(rest.find('\n') + 1);
  }
  for (; column > 1 && !rest.empty() && rest.front() != '\n'; --column) {
    rest.remove_prefix(first_character(rest).value_or(Character{.size = 1}).size);
  }
  const auto offset = static_cast<std::uint32_t>(file->text.size() - rest.size());
  return {std::move(file), offset, 1};
}

}  // namespace reparley
