#include "protocols/protocol_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "protocols/notation.hpp"
#include "protocols/vocabulary.hpp"

namespace reparley {
namespace {

class Checker {
 public:
  Checker(const Protocol& protocol, Diagnostics& diagnostics)
      : owner_(fmt::format("protocol `{}`", protocol.name.text)),
        roles_("role", owner_, protocol.roles),
        propositions_("proposition", owner_, protocol.propositions),
        commitments_("commitment", owner_, protocol.commitments),
        diagnostics_(diagnostics) {}

  void check_declarations(const Protocol& protocol) {
    Vocabulary roles("role", owner_);
    for (const Name& role : protocol.roles) roles.declare(role, diagnostics_);
    // These two share their names, since `map` takes either.
    Vocabulary facts("proposition or commitment", owner_);
    for (const Name& proposition : protocol.propositions) facts.declare(proposition, diagnostics_);
    for (const Commitment& each : protocol.commitments) facts.declare(each.name, diagnostics_);
    Vocabulary messages("message", owner_);
    for (const Message& message : protocol.messages) messages.declare(message.name, diagnostics_);
  }

  void check(const Commitment& commitment) {
    for (const Name& debtor : commitment.debtors) roles_.expect(debtor, diagnostics_);
    for (const Name& creditor : commitment.creditors) roles_.expect(creditor, diagnostics_);
    check(commitment.antecedent);
    check(commitment.consequent);
  }

  void check(const Message& message) {
    const bool known = roles_.expect(message.sender, diagnostics_);
    if (roles_.expect(message.receiver, diagnostics_) && known &&
        message.sender == message.receiver) {
      diagnostics_.add(
          {"bad-message",
           fmt::format("`{}` sends `{}` to itself", message.sender.text, message.name.text),
           message.receiver.place, "a message goes from one role to another"});
    }
    check(message.guard);
    check(message.fields, message);
    for (const Meaning& meaning : message.meanings) check(meaning);
    check_consistent(message);
  }

 private:
  void check(const Formula& formula) {
    for (const Meaning& atom : atoms_of(formula)) check(atom);
  }

  void check(const Meaning& meaning) {
    const Name& subject = meaning.subject;
    const bool on_commitment = acts_on_commitment(meaning.action);
    const Vocabulary& right_kind = on_commitment ? commitments_ : propositions_;
    const Vocabulary& other_kind = on_commitment ? propositions_ : commitments_;
    if (right_kind.contains(subject) || !other_kind.contains(subject)) {
      right_kind.expect(subject, diagnostics_);
    } else if (on_commitment) {
      diagnostics_.add({"unknown-name",
                        fmt::format("`{}` is a proposition, not a commitment", subject.text),
                        subject.place, fmt::format("write `{0}` or `CLR({0})`", to_text(subject))});
    } else {
      diagnostics_.add(
          {"unknown-name", fmt::format("`{}` is a commitment, not a proposition", subject.text),
           subject.place, fmt::format("did you mean `CREATE({})`?", to_text(subject))});
    }
  }

  void check(const std::vector<Field>& fields, const Message& message) {
    if (fields.empty()) return;
    Vocabulary names("field", fmt::format("message `{}`", message.name.text));
    for (const Field& field : fields) {
      names.declare(field.name, diagnostics_);
      check(field.type, message);
    }
  }

  void check(const Type& type, const Message& message) {
    check(type.fields, message);
    for (const Type& part : type.parts) check(part, message);
  }

  /// Meanings are a set, so none may depend on coming before another.
  void check_consistent(const Message& message) {
    const std::set<Meaning> all(message.meanings.begin(), message.meanings.end());
    const bool creates = std::ranges::count(message.meanings, Action::create, &Meaning::action) > 0;
    for (const auto& [action, subject] : all) {
      if (action == Action::clear && all.contains({Action::set, subject})) {
        diagnostics_.add(
            {"bad-message",
             fmt::format("`{}` both sets and clears `{}`", message.name.text, subject.text),
             subject.place});
      }
      if (action == Action::transfer && !creates) {
        diagnostics_.add({"no-successor",
                          fmt::format("`{}` transfers `{}`, but creates no commitment in its place",
                                      message.name.text, subject.text),
                          subject.place, "add CREATE of the successor, or use RELEASE",
                          Severity::warning});
      }
    }
  }

  std::string owner_;
  Vocabulary roles_;
  Vocabulary propositions_;
  Vocabulary commitments_;
  Diagnostics& diagnostics_;
};

/// Only those declarations of `protocol` that `message` names.
Protocol excerpt_for(const Message& message, const Protocol& protocol) {
  std::set<Name> named{message.sender, message.receiver};
  for (const Meaning& atom : atoms_of(message.guard)) named.insert(atom.subject);
  for (const Meaning& meaning : message.meanings) named.insert(meaning.subject);
  const auto is_named = [&](const auto& item) { return named.contains(name_of(item)); };
  Protocol excerpt;
  std::ranges::copy_if(protocol.roles, std::back_inserter(excerpt.roles), is_named);
  std::ranges::copy_if(protocol.propositions, std::back_inserter(excerpt.propositions), is_named);
  std::ranges::copy_if(protocol.commitments, std::back_inserter(excerpt.commitments), is_named);
  return excerpt;
}

}  // namespace

void check_protocol(const Protocol& protocol, Diagnostics& diagnostics) {
  Checker checker(protocol, diagnostics);
  checker.check_declarations(protocol);
  for (const Commitment& commitment : protocol.commitments) checker.check(commitment);
  for (const Message& message : protocol.messages) checker.check(message);
}

void check_message(const Message& message, const Protocol& protocol, Diagnostics& diagnostics) {
  // Indexing a large protocol for each step is slow, and only a suggested spelling needs it all.
  Diagnostics faults;
  Checker(excerpt_for(message, protocol), faults).check(message);
  if (!faults.all().empty()) Checker(protocol, diagnostics).check(message);
}

}  // namespace reparley
