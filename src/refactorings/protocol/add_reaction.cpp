#include <fmt/core.h>

#include "protocols/traversal.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::add_reaction {
namespace {

constexpr std::string_view description =
    R"md(For what no other step does. The reactions go below those of the steps before, in the order given, and the
protocol does not change. Nothing but `verify` vouches for them.

It refuses a `kill`, and a message that the role does not send or receive, as written, at this step.
)md";

constexpr std::string_view example = R"rp(protocol Pay {
  role Payer, Payee;
  message Payer -> Payee : pay(amount: number);
}

migration ToFlagged from Pay to Flagged {
  add_reaction(Payee, {on rcv pay if .amount > 10000 do rcv pay with { .review = true; };});
}
)rp";

/// A passage that fits no message would make a reaction that silently never runs.
void require_possible(const Passage& passage, const Name& role, const Draft& draft) {
  if (passage.is_init()) return;
  const Message& message = draft.message(passage.message);
  const bool sent = passage.direction == Direction::snd;
  if (role != (sent ? message.sender : message.receiver)) {
    refuse(fmt::format("`{}` does not {} `{}`", role.text, sent ? "send" : "receive",
                       message.name.text),
           "", passage.message.place);
  }
  const Name& peer = sent ? message.receiver : message.sender;
  if (passage.peer && *passage.peer != peer) {
    refuse(fmt::format("`{}` {} `{}`, not `{}`", message.name.text, sent ? "goes to" : "comes from",
                       peer.text, passage.peer->text),
           "", passage.peer->place);
  }
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = draft.role(as_name(arguments[0]));
  std::vector<Interceptor> reactions;
  for (const Argument& argument : arguments.from(1)) {
    const Interceptor& reaction = reactions.emplace_back(as_interceptor(argument));
    if (reaction.kind == Interceptor::Kind::kill) {
      refuse("a `kill` is no reaction", "use push_kill", reaction.place);
    }
    if (reaction.by_agent) {
      refuse("a new reaction is the chain's", "leave `agent` out, and use internalize_reaction",
             reaction.place);
    }
    for_each_passage(reaction, [&](const Passage& each) { require_possible(each, role, draft); });
  }

  return [=](Editor& editor) {
    for (const Interceptor& reaction : reactions) editor.push(role, reaction);
  };
}

}  // namespace

Refactoring definition() {
  return {
      .name = "add_reaction",
      .summary = "Adds hand-written reactions to a role's chain.",
      .parameters = {.usage = "Role, {on … do …}, …", .fewest = 2, .most = Parameters::any_number},
      .description = description,
      .example = example,
      .check = check};
}

}  // namespace reparley::library::add_reaction
