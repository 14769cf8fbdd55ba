#include "chain_runtime/deployment/commitment_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "protocols/notation.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

/// One spelling for the ways in which a line can be copied from a specification. The language's
/// parser lies above this library, and an entry that is read too strictly only allows less.
std::string plain_terms(std::string_view written) {
  static const std::map<char32_t, std::string_view> signs{{U'∧', "&"}, {U'∨', "|"}, {U'¬', "!"},
                                                          {';', ""},   {'\n', ""},  {'\r', ""}};
  const std::string whole = composed(written);
  std::string_view rest = whole;
  std::string terms;
  bool in_quotes = false;
  bool escaped = false;
  while (const auto character = first_character(rest)) {
    const auto sign = signs.find(character->code);
    if (!in_quotes && sign != signs.end()) {
      terms += sign->second;
    } else if (in_quotes || !is_blank(character->code)) {
      terms += rest.substr(0, character->size);
    }
    if (character->code == '"' && !escaped) in_quotes = !in_quotes;
    escaped = character->code == '\\' && !escaped;
    rest.remove_prefix(character->size);
  }
  return terms;
}

/// The same words mean something else once `map` has moved one of them.
bool keeps_meaning(const Formula& before, const Formula& after, const Migration& migration) {
  const auto is_moved = [&](const Meaning& atom) {
    return std::ranges::any_of(migration.mappings, [&](const Mapping& mapping) {
      return mapping.from == atom.subject && mapping.to != std::vector{atom.subject};
    });
  };
  return std::ranges::none_of(atoms_of(before), is_moved) &&
         (before == after || equivalent(before, after).value_or(false));
}

bool is_unchanged(const CommitmentRule& before, const CommitmentRule& after,
                  const Migration& migration) {
  const Commitment& old = *before.declared;
  const Commitment& now = *after.declared;
  return before.debtors == after.debtors && before.creditors == after.creditors &&
         old.within == now.within && keeps_meaning(old.antecedent, now.antecedent, migration) &&
         keeps_meaning(old.consequent, now.consequent, migration);
}

using Debts = std::map<std::string, const CommitmentRule*>;

Debts debts_of(RoleId role, const Version& version) {
  Debts debts;
  for (const CommitmentRule& rule : version.commitments) {
    if (std::ranges::binary_search(rule.debtors, role)) debts.emplace(rule.name(), &rule);
  }
  return debts;
}

bool is_listed(const Commitment& commitment, const std::set<std::string>& entries) {
  return entries.contains(plain_terms(to_text(commitment.name))) ||
         entries.contains(plain_terms(to_text(commitment))) ||
         entries.contains(plain_terms(to_text(in_canonical_order(commitment))));
}

Diagnostic over_committed(const Membership& member, const Version& version,
                          const Commitment& commitment) {
  return {"over-committed",
          fmt::format("{} would commit `{}` to `{}`, which its `may_commit` does not allow",
                      version.name(), member.name.text, commitment.name.text),
          commitment.name.place,
          fmt::format("if it accepts that, add {}", Json::string(to_text(commitment)).text())};
}

}  // namespace

void check_commitments(const Membership& member, const std::vector<Name>& may_commit,
                       const Program& program, Diagnostics& diagnostics) {
  std::set<std::string> entries;
  for (const Name& entry : may_commit) entries.insert(plain_terms(entry.text));
  // What is carried over unchanged has been allowed, or reported, in the version before.
  Debts earlier = member.speaks ? debts_of(member.role, program.version(*member.speaks)) : Debts{};
  for (VersionId id = member.speaks ? *member.speaks + 1 : 0; id <= program.last_version(); ++id) {
    Debts debts = debts_of(member.role, program.version(id));
    for (const auto& [name, debt] : debts) {
      const auto before = earlier.find(name);
      const bool carried_over =
          before != earlier.end() &&
          is_unchanged(*before->second, *debt, program.lineage().migrations[id - 1]);
      if (carried_over || is_listed(*debt->declared, entries)) continue;
      diagnostics.add(over_committed(member, program.version(id), *debt->declared));
    }
    earlier = std::move(debts);
  }
}

}  // namespace reparley
