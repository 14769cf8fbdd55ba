#include "refactorings/planner/obstacles.hpp"

#include <fmt/core.h>

#include <set>

#include "protocols/notation.hpp"

namespace reparley::planner {
namespace {

constexpr std::string_view fields_by_hand =
    "change the fields in a migration of their own, with add_field, rename_field and their kin";

Diagnostic why_no_successor(const Message& old, const Difference& difference) {
  const auto refusal = [&](const std::string& reason, std::string_view fix) {
    return Diagnostic{"refused", fmt::format("nothing can replace `{}`: {}", old.name.text, reason),
                      old.name.place, std::string(fix)};
  };
  Content fresh;
  for (const Message& message : difference.fresh) fresh.add(message);
  for (const Meaning& meaning : old.meanings) {
    if (fresh.meanings.contains(meaning)) continue;
    return refusal(fmt::format("no new message means `{}`", to_text(meaning)),
                   fmt::format("say what it has become: map {} -> …", to_text(meaning.subject)));
  }
  for (const Message& message : difference.fresh) {
    if (message.sender != old.sender) continue;
    if (const auto gap = find_unsupplied(message.fields, old.fields)) {
      return refusal(fmt::format("it cannot supply `{}`, since there {}", message.name.text, *gap),
                     fields_by_hand);
    }
  }
  return refusal(fmt::format("no new messages carry its meanings and fields from `{}` to `{}`",
                             old.sender.text, old.receiver.text),
                 "");
}

Diagnostic why_no_origin(const Message& message) {
  return {"refused",
          fmt::format("nothing that passes `{}` has the fields that `{}` needs",
                      message.sender.text, message.name.text),
          message.name.place, std::string(fields_by_hand)};
}

}  // namespace

void explain_unaccounted(const Difference& difference, const std::vector<Choice>& choices,
                         Diagnostics& diagnostics) {
  std::set<std::size_t> accounted;
  for (const Choice& choice : choices) {
    if (choice.kind == Choice::Kind::remove) continue;
    const Tile tile = tile_of(choice, difference);
    accounted.insert(tile.items.begin(), tile.items.end());
  }
  const std::size_t gone = difference.gone.size();
  for (std::size_t item = 0; item < gone + difference.fresh.size(); ++item) {
    if (accounted.contains(item) || diagnostics.full()) continue;
    diagnostics.add(item < gone ? why_no_successor(difference.gone[item], difference)
                                : why_no_origin(difference.fresh[item - gone]));
  }
}

}  // namespace reparley::planner
