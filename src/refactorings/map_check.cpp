#include "refactorings/map_check.hpp"

#include <fmt/core.h>

#include "protocols/vocabulary.hpp"

namespace reparley {
namespace {

std::string owner_of(const Protocol& protocol) {
  return fmt::format("protocol `{}`", protocol.name.text);
}

Vocabulary facts_of(const Protocol& protocol) {
  Vocabulary facts("proposition or commitment", owner_of(protocol), protocol.propositions);
  for (const Commitment& commitment : protocol.commitments) facts.add(commitment.name);
  return facts;
}

class MapChecker {
 public:
  MapChecker(const Migration& migration, const Protocol& source, const Protocol* target,
             Diagnostics& diagnostics)
      : migration_(migration), source_(source), target_(target), diagnostics_(diagnostics) {}

  void check_facts() {
    const Vocabulary old = facts_of(source_);
    const Vocabulary old_commitments("commitment", "", source_.commitments);
    const Vocabulary old_roles("role", "", source_.roles);
    const Protocol& target = target_ != nullptr ? *target_ : source_;
    const Vocabulary propositions("proposition", owner_of(target), target.propositions);
    const Vocabulary commitments("commitment", owner_of(target), target.commitments);
    for (const auto& [from, to] : migration_.mappings) {
      if (!old.contains(from) && old_roles.contains(from)) {
        bad_map(fmt::format("`{}` is a role", from.text), from.place, "write `role` before it");
      } else if (old.expect(from, diagnostics_)) {
        mapped_.declare(from, diagnostics_);
        const bool is_commitment = old_commitments.contains(from);
        if (is_commitment && to.size() > 1) {
          bad_map("a commitment maps to just one commitment", to[1].place);
        }
        if (target_ != nullptr) expect_all(to, is_commitment ? commitments : propositions);
      }
    }
    check_declarations(old);
  }

  void check_roles() {
    const Vocabulary old("role", owner_of(source_), source_.roles);
    Vocabulary renamed("role", "the map");
    for (const auto& [from, to] : migration_.role_mappings) {
      if (old.expect(from, diagnostics_)) renamed.declare(from, diagnostics_);
    }
    Vocabulary taken("role", fmt::format("protocol `{}`", migration_.target.text));
    for (const Name& role : source_.roles) {
      if (!renamed.contains(role)) taken.add(role);
    }
    for (const auto& [from, to] : migration_.role_mappings) taken.declare(to, diagnostics_);
    if (target_ == nullptr || migration_.chains.empty()) return;
    const Vocabulary declared("role", owner_of(*target_), target_->roles);
    for (const auto& [from, to] : migration_.role_mappings) declared.expect(to, diagnostics_);
  }

 private:
  /// What a migration declares must be new: a declaration that lost to an old one would do nothing.
  void check_declarations(const Vocabulary& old) {
    Vocabulary declared("proposition or commitment",
                        fmt::format("migration `{}`", migration_.name.text));
    const auto declare = [&](const Name& name) {
      declared.declare(name, diagnostics_);
      if (!old.contains(name) || mapped_.contains(name)) return;
      diagnostics_.add({"duplicate-name",
                        fmt::format("`{}` already has `{}`", source_.name.text, name.text),
                        name.place, fmt::format("to replace it, add: map {0} -> {0};", name.text)});
    };
    for (const Name& proposition : migration_.propositions) declare(proposition);
    for (const Commitment& commitment : migration_.commitments) declare(commitment.name);
  }

  void expect_all(const std::vector<Name>& names, const Vocabulary& vocabulary) {
    for (const Name& name : names) vocabulary.expect(name, diagnostics_);
  }

  void bad_map(std::string message, const Place& place, std::string fix = "") {
    diagnostics_.add({"bad-map", std::move(message), place, std::move(fix)});
  }

  const Migration& migration_;
  const Protocol& source_;
  const Protocol* target_;
  Diagnostics& diagnostics_;
  Vocabulary mapped_{"name", "the map"};
};

}  // namespace

void check_map(const Migration& migration, const Protocol& source, const Protocol* target,
               Diagnostics& diagnostics) {
  MapChecker checker(migration, source, target, diagnostics);
  checker.check_facts();
  checker.check_roles();
}

}  // namespace reparley
