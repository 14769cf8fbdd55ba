#include "refactorings/protocol/answer.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/leftovers.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"

namespace reparley::library::answer_locally {
namespace {

constexpr std::string_view description =
    R"md(The reply has the body that `body:` computes from the request's, or else the request's own. It leaves the
protocol too, and the partner's chain swallows it, unless `keep: true` says that it is still needed.
Follow the step with `remove_proposition` for what only the two messages set.

It refuses a reply that does not go back to the request's sender, a body that lacks a field which the
reply requires, and a message that acts on a commitment.
)md";

constexpr std::string_view example = R"rp(protocol Session {
  role Client, Server;
  prop pinged;
  message
    Client -> Server : ping(id: number) means {pinged};
    Server -> Client : [pinged] pong(id: number, up: bool);
}

migration ToSilent from Session to Silent {
  answer_locally(ping, pong, body: {id: .id, up: true});
  remove_proposition(pinged);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Message request = draft.message(as_name(arguments[0]));
  const Message reply = draft.message(as_name(arguments[1]));
  const Emission answer = answer_to(request, reply, arguments.option("body"));
  require_no_commitment_acts({&request, 1});
  const bool keeps_reply = arguments.flag("keep");

  return [=, &draft](Editor& editor) {
    editor.replace_message(request.name, {});
    editor.push(request.sender, {.trigger = snd(request), .operations = {Absorb{}, answer}});
    if (!keeps_reply) {
      editor.replace_message(reply.name, {});
      editor.push(reply.sender, {.trigger = snd(reply), .operations = {Absorb{}}});
    }
    drop_leftovers(editor, draft, {&request, 1});
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "answer_locally",
          .summary = "Takes a request off the wire: the sender's own chain answers it.",
          .parameters = {.usage = "request, reply, body: expression",
                         .fewest = 2,
                         .options = {"body", "keep"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::answer_locally
