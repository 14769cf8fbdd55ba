#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <string>

#include "refactorings/chain/layered_chains.hpp"
#include "refactorings/protocol/answer.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/phrases.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::answer_on_timeout {
namespace {

constexpr std::string_view description =
    R"md(The request starts a timer, and the reply stops it. If it runs out, the agent gets a
reply with the body that `body:` computes from the request's, or else the request's own. The protocol does
not change. **The partner's reply, if it comes after all, is swallowed**, so use this for questions and
not for orders. If the reply sets a proposition, `verify` reports that a silent partner never sets it.

It refuses a reply that does not go back to the request's sender or that acts on a commitment, a body that
lacks a field which the reply requires, and a request that already has a timeout. Nothing would say which of
several requests a reply answers, so it also refuses a request that can be repeated in a conversation: what the
request means must make its guard false for good, as in `[!asked] whereIs means {asked}`.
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

bool can_be_cleared(const Name& proposition, const Protocol& protocol) {
  const Meaning clearing{Action::clear, proposition};
  return std::ranges::any_of(protocol.messages, [&](const Message& message) {
    return std::ranges::count(message.meanings, clearing) > 0 ||
           std::ranges::count(message.conditional_meanings, clearing,
                              &ConditionalMeaning::meaning) > 0;
  });
}

/// A conversation has one timer for the request, and cannot tell one reply from another.
void require_once_only(const Message& request, const Draft& draft) {
  std::vector<Formula> for_good;
  for (const Meaning& meaning : request.meanings) {
    if (!can_be_cleared(meaning.subject, draft.protocol)) for_good.push_back(Formula::of(meaning));
  }
  if (implies(Formula::conjunction_of(for_good), Formula::negation_of(request.guard))) return;
  refuse(fmt::format("`{}` can be sent again in a conversation, and nothing says which request a "
                     "reply answers",
                     request.name.text),
         "guard it by a proposition that it sets and nothing clears: [!asked] … means {asked}");
}

/// All layers of a chain share its timers, and a second step would silently restart the first's.
Name timer_for(const Message& request, const Draft& draft) {
  Name timer{fmt::format("{}/{}", draft.protocol.name.text, request.name.text)};
  const LayeredChains chains(draft);
  for (const Line& line : chains.of(request.sender).lines) {
    const Interceptor& each = line.interceptor;
    if (each.kind != Interceptor::Kind::timeout || each.trigger.message != timer) continue;
    refuse(fmt::format("`{}` already has a timeout", request.name.text));
  }
  return timer;
}

/// Counts the replies that the chain has made up, and that may yet come. A variable cannot be
/// quoted.
std::string counter_for(const Name& timer) {
  std::string counter = "overdue_";
  for (const unsigned char byte : timer.text) {
    counter += std::isalnum(byte) != 0 ? fmt::format("{:c}", byte) : fmt::format("_{:02x}", byte);
  }
  return counter;
}

Change check(const Arguments& arguments, const Draft& draft) {
  using namespace phrases;
  const Message request = draft.message(as_name(arguments[0]));
  const Message reply = draft.message(as_name(arguments[1]));
  const Duration after = as_duration(arguments.required_option("after"));
  const Emission answer = answer_to(request, reply, arguments.option("body"));
  require_once_only(request, draft);
  const Name timer = timer_for(request, draft);
  const Name counter{counter_for(timer)};
  const Expression zero = value_of(Json::integer(0));
  const Expression overdue = computed(Operator::otherwise, value_of(variable(counter.text)), zero);
  const auto count = [&](Operator op) {
    return Assignment{counter, computed(op, overdue, value_of(Json::integer(1)))};
  };
  // The timeout is on top, so that the reply which it makes up meets none of the others.
  const std::vector<Interceptor> reactions{
      {.kind = Interceptor::Kind::timeout,
       .trigger = {.message = timer},
       .operations = {count(Operator::add), answer}},
      {.trigger = snd(request), .operations = {Timing{timer, after}, Emission{snd(request)}}},
      {.trigger = rcv(reply), .operations = {Timing{timer}, Emission{rcv(reply)}}},
      {.trigger = rcv(reply),
       .condition = computed(Operator::greater, overdue, zero),
       .operations = {count(Operator::subtract), Absorb{}}}};

  return [=](Editor& editor) {
    for (const Interceptor& reaction : reactions) editor.push(request.sender, reaction);
  };
}

}  // namespace

Refactoring definition() {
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

}  // namespace reparley::library::answer_on_timeout
