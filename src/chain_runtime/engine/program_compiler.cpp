#include "chain_runtime/engine/program_compiler.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

namespace reparley {
namespace {

template <class T>
using ByName = std::unordered_map<std::string, T>;

Milestone milestone_of(Action action) {
  switch (action) {
    case Action::transfer: return Milestone::transferred;
    case Action::release: return Milestone::released;
    case Action::cancel: return Milestone::cancelled;
    default: return Milestone::created;
  }
}

/// The names that stand for `name` after a migration: what `map` says, or else the same.
std::vector<Name> successors_of(const Name& name, const ByName<const Mapping*>& mappings) {
  const auto mapping = mappings.find(name.text);
  return mapping == mappings.end() ? std::vector{name} : mapping->second->to;
}

using Readings = std::unordered_map<FactId, std::vector<FactId>>;

Condition read(const Condition& old, const Readings& readings, bool if_unreadable) {
  using enum Formula::Kind;
  Condition result{.kind = old.kind};
  for (const Condition& operand : old.operands) {
    result.operands.push_back(read(operand, readings, if_unreadable != (old.kind == negation)));
  }
  if (old.kind != atom) return result;
  for (const FactId part : readings.at(old.fact)) result.operands.push_back({atom, part});
  if (result.operands.empty()) return {.kind = if_unreadable ? truth : falsity};
  result.kind = conjunction;
  return result.operands.size() == 1 ? result.operands.front() : result;
}

void read_conditions(Version& old) {
  Readings readings;
  for (const PropositionRule& each : old.propositions) readings[each.fact] = each.successors;
  for (const CommitmentRule& each : old.commitments) {
    for (const Milestone milestone : milestones) {
      auto& reading = readings[each.fact(milestone)];
      if (each.successor != nullptr) reading.push_back(each.successor->fact(milestone));
    }
  }
  for (CommitmentRule& each : old.commitments) {
    each.next_antecedent = read(each.antecedent, readings, true);
    each.next_consequent = read(each.consequent, readings, false);
  }
}

/// Compiles one version after another. Its tables hold the names of the one in hand.
class Compiler {
 public:
  Compiler(const Lineage& lineage, SymbolTable& symbols) : lineage_(lineage), symbols_(symbols) {}

  CompiledVersions run() {
    const std::vector<std::string> digests = digests_of(lineage_);
    versions_.resize(lineage_.versions.size());
    for (id_ = 0; id_ < versions_.size(); ++id_) {
      version().declared = &lineage_.versions[id_];
      version().digest = digests[id_];
      compile_version();
    }
    for (Version& each : versions_) {
      each.role_names.resize(role_count_);
      each.hindrances.resize(role_count_);
      each.layers.resize(role_count_);
    }
    return {std::move(versions_), next_fact_};
  }

 private:
  Version& version() { return versions_[id_]; }
  const Protocol& protocol() { return *version().declared; }

  void compile_version() {
    const Migration* migration = id_ > 0 ? &lineage_.migrations[id_ - 1] : nullptr;
    number_roles(migration);
    number_facts();
    for (CommitmentRule& commitment : version().commitments) compile(commitment);
    compile_messages();
    if (migration == nullptr) compile_agent_terms();
    find_hindrances();
    if (migration == nullptr) return;
    link_previous_version(*migration);
    version().has_setup = versions_[id_ - 1].has_setup;
    version().layers.resize(role_count_);
    for (const Chain& chain : migration->chains) {
      version().layers[roles_.at(chain.role.text)] = compile(chain);
    }
  }

  void number_roles(const Migration* migration) {
    ByName<RoleId> carried = roles_;
    if (migration != nullptr) {
      for (const RoleMapping& mapping : migration->role_mappings) carried.erase(mapping.from.text);
      for (const RoleMapping& mapping : migration->role_mappings) {
        carried[mapping.to.text] = roles_.at(mapping.from.text);
      }
    }
    roles_.clear();
    for (const Name& role : protocol().roles) {
      const auto known = carried.find(role.text);
      roles_[role.text] = known != carried.end() ? known->second : role_count_++;
    }
    version().role_names.resize(role_count_);
    for (const auto& [name, role] : roles_) version().role_names[role] = name;
  }

  void number_facts() {
    propositions_.clear();
    for (const Name& name : protocol().propositions) {
      propositions_[name.text] = next_fact_;
      version().propositions.push_back({.name = name.text, .fact = next_fact_++});
    }
    for (const Commitment& commitment : protocol().commitments) {
      version().commitments.push_back(
          {.declared = &commitment, .version = id_, .first_fact = next_fact_});
      next_fact_ += FactId{milestones.size()};
    }
    commitments_.clear();
    for (const CommitmentRule& rule : version().commitments) commitments_[rule.name()] = &rule;
  }

  void link_previous_version(const Migration& migration) {
    ByName<const Mapping*> mappings;
    for (const Mapping& mapping : migration.mappings) mappings[mapping.from.text] = &mapping;
    for (PropositionRule& old : versions_[id_ - 1].propositions) {
      for (const Name& name : successors_of({old.name}, mappings)) {
        const auto found = propositions_.find(name.text);
        if (found != propositions_.end()) old.successors.push_back(found->second);
      }
    }
    for (CommitmentRule& old : versions_[id_ - 1].commitments) {
      const auto found = commitments_.find(successors_of(old.declared->name, mappings)[0].text);
      if (found != commitments_.end()) old.successor = found->second;
    }
    read_conditions(versions_[id_ - 1]);
  }

  std::vector<RoleId> compile(const std::vector<Name>& roles) const {
    std::vector<RoleId> ids;
    ids.reserve(roles.size());
    for (const Name& role : roles) ids.push_back(roles_.at(role.text));
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
  }

  void compile(CommitmentRule& rule) const {
    rule.debtors = compile(rule.declared->debtors);
    rule.creditors = compile(rule.declared->creditors);
    rule.antecedent = compile(rule.declared->antecedent);
    rule.consequent = compile(rule.declared->consequent);
  }

  Condition compile(const Formula& formula) const {
    Condition condition{.kind = formula.kind};
    if (formula.kind == Formula::Kind::atom) condition.fact = compile(formula.atom).fact;
    for (const Formula& operand : formula.operands) condition.operands.push_back(compile(operand));
    return condition;
  }

  Effect compile(const Meaning& meaning) const {
    if (!acts_on_commitment(meaning.action)) {
      return {.fact = propositions_.at(meaning.subject.text),
              .value = meaning.action == Action::set};
    }
    const CommitmentRule* commitment = commitments_.at(meaning.subject.text);
    return {.fact = commitment->fact(milestone_of(meaning.action)),
            .cancels = meaning.action == Action::cancel ? commitment : nullptr};
  }

  void compile_messages() {
    for (const Message& message : protocol().messages) {
      MessageRule rule{.declared = &message,
                       .id = next_message_++,
                       .version = id_,
                       .type = symbols_.intern(message.name.text),
                       .sender = roles_.at(message.sender.text),
                       .receiver = roles_.at(message.receiver.text),
                       .guard = compile(message.guard)};
      for (const Meaning& meaning : message.meanings) rule.effects.push_back(compile(meaning));
      for (std::uint64_t bit = 1; const ConditionalMeaning& each : message.conditional_meanings) {
        rule.effects.emplace_back(compile(each.meaning)).only_in = std::exchange(bit, bit << 1);
      }
      version().messages.push_back(std::move(rule));
    }
    for (const MessageRule& rule : version().messages)
      version().messages_by_type[rule.type] = &rule;
  }

  MessageRule& rule_of(const Name& message) {
    return *std::ranges::find(version().messages, message.text, &MessageRule::name);
  }

  void compile_agent_terms() {
    for (const Migration& migration : lineage_.migrations) {
      for (const AgentTerms& terms : migration.agents) compile(terms);
    }
  }

  void compile(const AgentTerms& terms) {
    for (const Undertaking& undertaking : terms.undertakings) {
      if (undertaking.direction == Direction::rcv) continue;
      Condition& restraint = rule_of(undertaking.message).restraint;
      restraint.kind = Formula::Kind::conjunction;
      restraint.operands.push_back(compile(undertaking.guard));
    }
    for (const Interceptor& reaction : terms.left_to_chain) {
      rule_of(reaction.trigger.message).answers.push_back(&reaction);
      version().has_answers = true;
    }
  }

  void find_hindrances() {
    std::set<FactId> cleared;
    for (const MessageRule& message : version().messages) {
      for (const Effect& effect : message.effects) {
        if (!effect.value) cleared.insert(effect.fact);
      }
    }
    std::vector<std::set<FactId>> by_role(role_count_);
    for (const MessageRule& message : version().messages) {
      const auto note = [&](FactId fact, bool negated) {
        if (negated || cleared.contains(fact)) by_role[message.sender].insert(fact);
      };
      message.guard.for_each_atom(note);
      message.restraint.for_each_atom(note);
    }
    for (const auto& facts : by_role) version().hindrances.emplace_back(facts.begin(), facts.end());
  }

  Layer compile(const Chain& chain) {
    std::vector<InterceptorRule> rules;
    for (const Interceptor& interceptor : chain.interceptors) {
      InterceptorRule rule{.declared = &interceptor, .trigger = compile(interceptor.trigger)};
      for (const Operation& operation : interceptor.operations) {
        const auto* emission = std::get_if<Emission>(&operation);
        rule.headings.push_back(emission != nullptr ? compile(emission->passage) : Heading{});
      }
      version().has_setup |= interceptor.trigger.is_init();
      rules.push_back(std::move(rule));
    }
    return Layer(std::move(rules));
  }

  Heading compile(const Passage& passage) {
    Heading heading{passage.direction, symbols_.intern(passage.message.text)};
    if (!passage.peer) return heading;
    const auto peer = roles_.find(passage.peer->text);
    heading.peer =
        peer != roles_.end() ? peer->second : versions_[id_ - 1].find_role(passage.peer->text);
    return heading;
  }

  const Lineage& lineage_;
  SymbolTable& symbols_;
  std::vector<Version> versions_;
  VersionId id_ = 0;
  RoleId role_count_ = 0;
  FactId next_fact_ = 0;
  std::uint32_t next_message_ = 0;
  ByName<RoleId> roles_;
  ByName<FactId> propositions_;
  ByName<const CommitmentRule*> commitments_;
};

}  // namespace

CompiledVersions compile_versions(const Lineage& lineage, SymbolTable& symbols) {
  return Compiler(lineage, symbols).run();
}

}  // namespace reparley
