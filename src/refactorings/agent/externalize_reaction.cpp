#include <fmt/core.h>

#include <algorithm>

#include "protocols/procedures.hpp"
#include "protocols/traversal.hpp"
#include "refactorings/agent/shelf.hpp"
#include "refactorings/agent/terms.hpp"
#include "refactorings/preconditions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::externalize_reaction {
namespace {

bool is_plain_send(const Operation& operation) {
  const auto* emission = std::get_if<Emission>(&operation);
  return emission != nullptr && emission->passage.direction == Direction::snd && !emission->each;
}

void require_plain_answer(const Interceptor& reaction) {
  if (reaction.kind == Interceptor::Kind::reaction && !reaction.by_agent && !reaction.condition &&
      reaction.trigger.direction == Direction::rcv && !reaction.trigger.is_init() &&
      !reaction.operations.empty() && std::ranges::all_of(reaction.operations, is_plain_send)) {
    return;
  }
  refuse("a chain can take over only a plain answer, with no `if` and nothing but `snd`",
         "write {on rcv question do snd answer}", reaction.place);
}

const Message& message_of(const Passage& passage, const Name& role, const Draft& draft) {
  const Message& message = agents_message(draft, passage.message);
  const bool sent = passage.direction == Direction::snd;
  const Name& peer = sent ? message.receiver : message.sender;
  if ((sent ? message.sender : message.receiver) != role || passage.peer.value_or(peer) != peer) {
    refuse(fmt::format("`{}` goes from `{}` to `{}`", message.name.text, message.sender.text,
                       message.receiver.text),
           "", passage.message.place);
  }
  return message;
}

/// The answer stands for the agent's, which cannot see into the chain.
void require_self_contained(const Interceptor& reaction) {
  std::set<std::string> bound;
  for_each_expression(reaction, [&](const Expression& expression) {
    if (const auto* loop = std::get_if<Comprehension>(&expression.form))
      bound.insert(loop->variable);
    const auto* path = std::get_if<Path>(&expression.form);
    if (path != nullptr && path->root == Path::Root::variable && !bound.contains(path->name)) {
      refuse(fmt::format("an agent's answer cannot read the variable `{}`", path->name), "",
             expression.place);
    }
    const auto* call = std::get_if<Call>(&expression.form);
    if (call == nullptr) return;
    const Procedure* procedure = find_procedure(call->procedure.text);
    if (procedure != nullptr && procedure->arity == call->arguments.size()) return;
    refuse(fmt::format("no built-in procedure `{}` takes these arguments", call->procedure.text),
           "", call->procedure.place);
  });
}

void require_sendable(const Emission& emission, const Message& cue, const Draft& draft) {
  const Message& answer = message_of(emission.passage, cue.receiver, draft);
  if (is_unsatisfiable(sending_guard(draft, answer))) {
    refuse(fmt::format("`{}` never sends `{}`", answer.sender.text, answer.name.text));
  }
  if (emission.edits.empty()) require_fields_supplied({&answer, 1}, cue);
}

Change check(const Arguments& arguments, const Draft& draft) {
  LayeredChains chains(draft);
  const Name role = agents_role(chains, as_name(arguments[0]));
  const Interceptor reaction = as_interceptor(arguments[1]);
  require_plain_answer(reaction);
  const Message& cue = message_of(reaction.trigger, role, draft);
  for (const Interceptor& left : left_to_chain(draft, role)) {
    if (left.trigger.message != cue.name) continue;
    refuse(fmt::format("the chain answers `{}` for the agent already", cue.name.text));
  }
  for (const Operation& operation : reaction.operations) {
    require_sendable(std::get<Emission>(operation), cue, draft);
  }
  require_self_contained(reaction);

  return [=, index = draft.earlier.size()](Editor& editor) {
    editor.agent(index, role).left_to_chain.push_back(editor.sign(reaction, index));
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "externalize_reaction",
          .summary = "Moves a mechanical answer out of an agent, into its chain.",
          .parameters = {.usage = "Role, {on rcv question do snd answer}", .fewest = 2},
          .description = R"(The chain answers for an agent of the first version, whenever the
answer's guard allows it. The reaction is in that version's names, and may send several messages and
edit them with `with`. The agent still gets the question. `verify` checks the edited bodies, and reports
an answer that `narrow_send` has narrowed, since the chain goes by the guard alone.

It refuses a reaction with an `if` or with anything but `snd`; messages that are not the role's, or
that it has given up; an answer whose fields the question lacks; variables and external procedures;
and a question that the chain answers already.)",
          .example = R"(protocol Delivery {
  role Sender, Receiver;
  prop sent, signed;
  message
    Sender -> Receiver : [!sent] parcel means {sent};
    Receiver -> Sender : [sent & !signed] receipt means {signed};
}

migration ToAutomatic from Delivery to Automatic {
  externalize_reaction(Receiver, {on rcv parcel do snd receipt});
}
)",
          .agent_change = "The agent must no longer send this answer: its chain does.",
          .check = check};
}

}  // namespace reparley::library::externalize_reaction
