#include "protocols/vocabulary.hpp"

#include <fmt/core.h>

#include "support/spelling.hpp"

namespace reparley {

Vocabulary::Vocabulary(std::string kind, std::string owner)
    : kind_(std::move(kind)), owner_(std::move(owner)) {}

bool Vocabulary::add(const Name& name) {
  const bool added = places_.emplace(name.text, name.place).second;
  if (added) names_.push_back(name.text);
  return added;
}

void Vocabulary::declare(const Name& name, Diagnostics& diagnostics) {
  if (add(name) || diagnostics.full()) return;
  const Place& first = places_.at(name.text);
  diagnostics.add({"duplicate-name",
                   fmt::format("{} has the {} `{}` twice", owner_, kind_, name.text), name.place,
                   first.file ? fmt::format("rename or remove one; the first is at {}:{}",
                                            first.file->name, position_of(first).line)
                              : ""});
}

bool Vocabulary::expect(const Name& name, Diagnostics& diagnostics) const {
  if (contains(name)) return true;
  if (!diagnostics.full()) {
    diagnostics.add({"unknown-name", fmt::format("{} has no {} `{}`", owner_, kind_, name.text),
                     name.place, suggest(name.text, names_)});
  }
  return false;
}

}  // namespace reparley
