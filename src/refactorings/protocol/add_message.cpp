#include <fmt/core.h>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley::library::add_message {
namespace {

constexpr std::string_view description =
    R"md(Each message is sent by the receiver of the one before, and each must be declared or spelled out.

- With `on: init`, the sender of `m1` starts the relay once for each engagement, with the body `{}`. If the
  last message returns to that sender, its chain holds all conversations until then. `init` goes up the
  chain, so of two such relays with one sender, the later step's runs first.
- With `on: message`, the sender of `m1` starts the relay each time that message has passed its chain. The
  relay carries that message's body.

It refuses messages that do not follow one another, a first sender that neither sends nor receives the
message after `on:`, and a field that the body cannot supply.
)md";

constexpr std::string_view example = R"rp(protocol Ballot {
  role Voter, Counter;
  prop voted;
  message Voter -> Counter : [!voted] vote(choice: string) means {voted};
}

migration ToAudited from Ballot to Audited {
  add_role(Auditor);
  add_message({Counter -> Auditor : copy(choice: string)}, on: vote);
}
)rp";

using Relay = std::vector<Message>;

/// No old message stands behind these, so a bare name has nothing to inherit.
Relay relay_of(const Arguments& arguments, const Draft& draft) {
  Relay relay;
  for (const Argument& argument : arguments.from(0)) {
    if (auto message = draft.new_message(argument)) {
      relay.push_back(std::move(*message));
      continue;
    }
    const Name name = as_name(argument);
    const auto declared =
        draft.target != nullptr ? names_in(draft.target->messages) : std::vector<std::string>();
    refuse(fmt::format("nothing says who sends `{}`, or to whom", name.text),
           nearest_spelling(name.text, declared)
               ? suggest(name.text, declared)
               : fmt::format("spell it out: {{Sender -> Receiver : {}}}", name.text),
           name.place);
  }
  require_relay(relay);
  return relay;
}

/// Each receiver answers with the next message, and the last does `in_the_end`.
void push_relay(Editor& editor, const Relay& relay, const std::vector<Passage>& in_the_end) {
  editor.add_messages(relay);
  push_forwarding(editor, relay);
  editor.push(relay.back().receiver, on(rcv(relay.back()), in_the_end));
}

Change on_init(const Relay& relay) {
  require_fields_supplied(relay, Message{.name = {"init"}});

  return [=](Editor& editor) {
    const Message& first = relay.front();
    const bool returns = relay.back().receiver == first.sender;
    push_relay(editor, relay, returns ? std::vector{rcv_init()} : std::vector<Passage>());
    // Below the relay's end, or the `init` that it passes on would start the relay again.
    editor.push(first.sender,
                returns ? on(rcv_init(), {snd(first)}) : on(rcv_init(), {snd(first), rcv_init()}));
  };
}

Change on_message(const Relay& relay, const Message& cue) {
  const Message& first = relay.front();
  if (first.sender != cue.sender && first.sender != cue.receiver) {
    refuse(fmt::format("`{}` cannot send `{}` on `{}`, which it neither sends nor receives",
                       first.sender.text, first.name.text, cue.name.text));
  }
  require_fields_supplied(relay, cue);

  return [=](Editor& editor) {
    const Passage passing = first.sender == cue.sender ? snd(cue) : rcv(cue);
    push_relay(editor, relay, {});
    editor.push(first.sender, on(passing, {passing, snd(first)}));
  };
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Argument& cue = arguments.required_option("on");
  const Relay relay = relay_of(arguments, draft);
  return is_keyword(cue, "init") ? on_init(relay) : on_message(relay, draft.message(as_name(cue)));
}

}  // namespace

Refactoring definition() {
  return {.name = "add_message",
          .summary = "Adds a relay of messages that chains send and answer, and no agent sees.",
          .parameters = {.usage = "m1, m2, …, on: init or a message",
                         .fewest = 1,
                         .most = Parameters::any_number,
                         .options = {"on"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::add_message
