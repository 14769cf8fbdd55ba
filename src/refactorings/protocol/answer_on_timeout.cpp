#include <fmt/core.h>

#include "refactorings/protocol/answer.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/protocol/whole_chain.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library {
namespace {

constexpr std::string_view description =
    R"md(Each request starts the conversation's timer anew, and a reply stops it. If it runs out, the agent gets a
reply with the body that `body:` computes from the request's, or else the request's own. The protocol does
not change. A real reply that comes late is still delivered, so the old protocol must allow a second reply:
`verify` shows whether it does.

It refuses a reply that does not go back to the request's sender or that acts on a commitment, a body that
lacks a field which the reply requires, and a request that already has a timeout.
)md";

constexpr std::string_view example = R"rp(protocol Tracking {
  role Customer, Carrier;
  prop asked;
  message
    Customer -> Carrier : [!asked] whereIs(parcel: string) means {asked};
    Carrier -> Customer : [asked] status(parcel: string, place: string);
}

migration ToPatient from Tracking to Patient {
  answer_on_timeout(whereIs, status, after: 30s, body: {parcel: .parcel, place: "unknown"});
}
)rp";

/// All layers of a chain share its timers, and a second step would silently restart the first's.
Name timer_for(const Message& request, const Draft& draft) {
  Name timer{fmt::format("{}/{}", draft.protocol.name.text, request.name.text)};
  for (const WholeChain::Line& line : whole_chain_of(request.sender, draft).lines) {
    const Interceptor& each = *line.interceptor;
    if (each.kind != Interceptor::Kind::timeout || each.trigger.message != timer) continue;
    refuse(fmt::format("`{}` already has a timeout", request.name.text));
  }
  return timer;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Message request = draft.message(as_name(arguments[0]));
  const Message reply = draft.message(as_name(arguments[1]));
  const Duration after = as_duration(arguments.required_option("after"));
  const Emission answer = answer_to(request, reply, arguments.option("body"));
  const Name timer = timer_for(request, draft);

  return [=](Editor& editor) {
    const Name& role = request.sender;
    editor.push(role, {.trigger = snd(request),
                       .operations = {Timing{timer, after}, Emission{snd(request)}}});
    editor.push(role, {.trigger = rcv(reply), .operations = {Timing{timer}, Emission{rcv(reply)}}});
    editor.push(role, {.kind = Interceptor::Kind::timeout,
                       .trigger = {.message = timer},
                       .operations = {answer}});
  };
}

}  // namespace

Refactoring answer_on_timeout() {
  return {
      .name = "answer_on_timeout",
      .summary = "Has the sender's own chain answer a request that its partner leaves unanswered.",
      .parameters = {.usage = "request, reply, after: duration, body: expression",
                     .fewest = 2,
                     .options = {"after", "body"}},
      .description = description,
      .example = example,
      .check = check};
}

}  // namespace reparley::library
