#include "refactorings/operation_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "protocols/procedures.hpp"
#include "protocols/protocol_check.hpp"
#include "protocols/traversal.hpp"
#include "protocols/vocabulary.hpp"
#include "support/overloaded.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

using Externals = std::vector<ExternalProcedure>;

/// What one role's chain provides. Another role's is in another process.
struct Provided {
  explicit Provided(const std::string& owner)
      : variables("variable", owner),
        slots("slot", owner),
        timers("timer", owner),
        timeouts("`on timeout` for", owner),
        tables("table", owner) {}

  void add(const Interceptor& interceptor) {
    if (interceptor.kind == Interceptor::Kind::timeout) timeouts.add(interceptor.trigger.message);
    for (const Operation& operation : interceptor.operations) {
      std::visit(Overloaded{[&](const Assignment& each) { variables.add(each.variable); },
                            [&](const Keep& each) { slots.add(each.slot); },
                            [&](const Timing& each) {
                              if (each.after) timers.add(each.timer);
                            },
                            [&](const Put& each) { tables.add(each.table); },
                            [](const auto& /*other*/) {}},
                 operation);
    }
  }

  void add(const Chain& chain) {
    for (const Interceptor& interceptor : chain.interceptors) add(interceptor);
  }

  Vocabulary variables;
  Vocabulary slots;
  Vocabulary timers;
  Vocabulary timeouts;
  Vocabulary tables;
};

const Name& role_in_source(const Migration& migration, const Name& role) {
  const auto mapping = std::ranges::find(migration.role_mappings, role, &RoleMapping::to);
  return mapping != migration.role_mappings.end() ? mapping->from : role;
}

Provided provided_to(const Chain& chain, const Migration& migration, const Lineage& earlier) {
  Provided provided(fmt::format("the chain of `{}`", chain.role.text));
  provided.add(chain);
  const Name* role = &role_in_source(migration, chain.role);
  for (const Migration& older : std::views::reverse(earlier.migrations)) {
    const auto above = std::ranges::find(older.chains, *role, &Chain::role);
    if (above != older.chains.end()) provided.add(*above);
    role = &role_in_source(older, *role);
  }
  return provided;
}

/// The variables of an interceptor's loops and `take`s.
std::vector<std::string> locals_of(const Interceptor& interceptor) {
  std::vector<std::string> locals;
  for (const Operation& operation : interceptor.operations) {
    const auto* emission = std::get_if<Emission>(&operation);
    if (emission != nullptr && emission->each) locals.push_back(emission->each->variable.text);
    if (const auto* take = std::get_if<Take>(&operation)) locals.push_back(take->variable.text);
  }
  for_each_expression(interceptor, [&](const Expression& expression) {
    if (const auto* loop = std::get_if<Comprehension>(&expression.form))
      locals.push_back(loop->variable);
  });
  return locals;
}

class OperationChecker {
 public:
  OperationChecker(Provided provided, const Externals& externals, Diagnostics& diagnostics)
      : provided_(std::move(provided)), externals_(externals), diagnostics_(diagnostics) {}

  void check(const Interceptor& interceptor) {
    if (interceptor.kind == Interceptor::Kind::timeout) {
      provided_.timers.expect(interceptor.trigger.message, diagnostics_);
    }
    for (const Operation& operation : interceptor.operations) {
      if (const auto* take = std::get_if<Take>(&operation))
        provided_.slots.expect(take->slot, diagnostics_);
      if (const auto* timing = std::get_if<Timing>(&operation))
        provided_.timeouts.expect(timing->timer, diagnostics_);
    }
    const std::vector<std::string> locals = locals_of(interceptor);
    for_each_expression(interceptor, [&](const Expression& expression) {
      if (const auto* call = std::get_if<Call>(&expression.form)) check(*call);
      const auto* path = std::get_if<Path>(&expression.form);
      if (path != nullptr && path->root == Path::Root::variable &&
          std::ranges::count(locals, path->name) == 0) {
        provided_.variables.expect({path->name, expression.place}, diagnostics_);
      }
    });
  }

 private:
  void check(const Call& call) {
    const Name& name = call.procedure;
    if (const Procedure* procedure = find_procedure(name.text)) {
      if (has_arity(call, procedure->arity, procedure->parameters)) check_subject(call, *procedure);
    } else if (const ExternalProcedure* external = find_named(externals_, name.text)) {
      has_arity(call, external->parameters.size(),
                fmt::to_string(fmt::join(names_in(external->parameters), ", ")));
    } else {
      std::vector<std::string> known = names_in(externals_);
      for (const Procedure& each : procedures()) known.emplace_back(each.name);
      const std::string fix = suggest(name.text, known);
      diagnostics_.add(
          {"unknown-name", fmt::format("there is no procedure `{}`", name.text), name.place,
           fix.empty() ? fmt::format("declare an external one: procedure {}(…);", name.text)
                       : fix});
    }
  }

  bool has_arity(const Call& call, std::size_t arity, std::string_view parameters) {
    if (call.arguments.size() == arity) return true;
    const Name& name = call.procedure;
    diagnostics_.add({"bad-call",
                      fmt::format("`{}` takes {}, not {}", name.text, counted(arity, "argument"),
                                  call.arguments.size()),
                      name.place, fmt::format("write {}({})", name.text, parameters)});
    return false;
  }

  /// The first argument of some procedures says what they look at.
  void check_subject(const Call& call, const Procedure& procedure) {
    if (call.arguments.empty()) return;
    const Expression& first = call.arguments.front();
    if (procedure.tests_path() && !std::holds_alternative<Path>(first.form)) {
      diagnostics_.add({"bad-call", fmt::format("`{}` takes a path", procedure.name), first.place,
                        "such as has(.amount)"});
    }
    const auto* literal = std::get_if<Literal>(&first.form);
    const auto subject = literal != nullptr ? literal->value.as_string() : std::nullopt;
    if (subject && procedure.name == "kept")
      provided_.slots.expect({*subject, first.place}, diagnostics_);
    if (subject && procedure.name == "lookup")
      provided_.tables.expect({*subject, first.place}, diagnostics_);
  }

  Provided provided_;
  const Externals& externals_;
  Diagnostics& diagnostics_;
};

Externals externals_of(const Migration& migration, const Lineage& earlier,
                       Diagnostics& diagnostics) {
  Vocabulary names("procedure", fmt::format("migration `{}`", migration.name.text));
  for (const ExternalProcedure& each : migration.procedures) {
    names.declare(each.name, diagnostics);
    if (find_procedure(each.name.text) == nullptr) continue;
    diagnostics.add({"duplicate-name", fmt::format("`{}` is a built-in procedure", each.name.text),
                     each.name.place});
  }
  Externals all = migration.procedures;
  for (const Migration& older : earlier.migrations)
    std::ranges::copy(older.procedures, std::back_inserter(all));
  return all;
}

/// The messages that a role sends, or receives, in the first version.
Vocabulary traffic_of(const Name& role, Direction direction, const Protocol& first) {
  const bool sent = direction == Direction::snd;
  Vocabulary messages(sent ? "message to send called" : "message to receive called",
                      fmt::format("in `{}`, `{}`", first.name.text, role.text));
  for (const Message& message : first.messages) {
    if ((sent ? message.sender : message.receiver) == role) messages.add(message.name);
  }
  return messages;
}

bool only_answers(const Interceptor& reaction) {
  const auto is_plain_send = [](const Operation& operation) {
    const auto* emission = std::get_if<Emission>(&operation);
    return emission != nullptr && emission->passage.direction == Direction::snd && !emission->each;
  };
  return reaction.kind == Interceptor::Kind::reaction &&
         reaction.trigger.direction == Direction::rcv &&
         std::ranges::all_of(reaction.operations, is_plain_send);
}

void check_terms(const AgentTerms& terms, const Protocol& first, Diagnostics& diagnostics) {
  const Vocabulary roles("role", fmt::format("protocol `{}`", first.name.text), first.roles);
  if (!roles.expect(terms.role, diagnostics)) return;
  const auto is_known = [&](const Name& message, Direction direction) {
    return traffic_of(terms.role, direction, first).expect(message, diagnostics);
  };
  for (const auto& [direction, name, guard] : terms.undertakings) {
    if (!is_known(name, direction)) continue;
    Message guarded = *find_named(first.messages, name.text);
    guarded.guard = guard;
    check_message(guarded, first, diagnostics);
  }
  for (const Interceptor& reaction : terms.left_to_chain) {
    if (only_answers(reaction)) {
      for_each_passage(reaction,
                       [&](const Passage& each) { is_known(each.message, each.direction); });
    } else {
      diagnostics.add(
          {"bad-chain", "an agent can leave its chain only `on rcv … do snd …`", reaction.place});
    }
  }
}

}  // namespace

void check_operations(const Migration& migration, const Lineage& earlier,
                      Diagnostics& diagnostics) {
  const Externals externals = externals_of(migration, earlier, diagnostics);
  for (const Chain& chain : migration.chains) {
    OperationChecker checker(provided_to(chain, migration, earlier), externals, diagnostics);
    for (const Interceptor& interceptor : chain.interceptors) checker.check(interceptor);
  }
  for (const AgentTerms& terms : migration.agents) {
    check_terms(terms, earlier.versions.front(), diagnostics);
    OperationChecker checker(Provided(fmt::format("the agent of `{}`", terms.role.text)), externals,
                             diagnostics);
    for (const Interceptor& reaction : terms.left_to_chain) checker.check(reaction);
  }
}

}  // namespace reparley
