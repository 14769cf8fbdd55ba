#include "chain_runtime/engine/secrets.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <tuple>

#include "lone_chain.hpp"
#include "protocols/procedures.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string with_chain(std::string_view fields, std::string_view operations) {
  return fmt::format(R"(
      protocol P {{ role A, B; message A -> B : m({}); }}
      protocol Q {{ role A, B; message A -> B : m; }}
      migration M from P to Q {{ procedure ask(what); chain A {{ on snd m do {{ {} }} }} }})",
                     fields, operations);
}

/// The log and the verdict, after a PIN has been sent twice.
std::string said(std::string_view fields, std::string_view operations) {
  const auto program = program_of(with_chain(fields, operations));
  LoneChain a(*program, "A", 1);
  constexpr std::string_view body = R"({"pin":"s3cret","code":4711})";
  std::ignore = a.send("m", body);
  a.world.lines.clear();
  const std::string verdict = verdict_on(a.send("m", body));
  return fmt::format("{}{}{}", fmt::join(a.world.lines, "\n"), a.world.lines.empty() ? "" : "\n",
                     verdict);
}

TEST(Secrets, StayOutOfErrorsAndTheLogWhereverTheyHaveGone) {
  for (const char* operations :
       {"call log(.pin)", "call LOG(.)", "call log(lower(upper(.pin)))",
        "call log([x for x in [.pin]])", "call log(last ?? 0); set last = .pin",
        R"(put t["k"] = .pin; call log(lookup("t", "k")))",
        "snd m with { .memo = .pin; .x = log(.memo) }", "keep s; take s as held; call log(held)",
        R"(call require(false, "bad " + .pin))", "call ask(.pin)", "call setting(.pin)",
        "call unwrap({}, .pin)", "call map_value(1, [.pin], [2])"}) {
    EXPECT_THAT(said("pin: string", operations), HasSubstr("s3cret")) << operations;
    EXPECT_THAT(said("pin: secret string", operations), Not(HasSubstr("s3cret"))) << operations;
  }
  EXPECT_THAT(said("code: secret number", "set x = .code / 3"),
              AllOf(HasSubstr("no exact result"), Not(HasSubstr("4711"))));
}

TEST(Secrets, LeaveErrorsUseful) {
  constexpr std::string_view pin = "pin: secret string";
  EXPECT_EQ(said(pin, R"(call log("begun"); call log(upper(.pin)); error "no")"),
            "begun\nlog(upper(.pin)): (secret)\nerror-reached: no");
  EXPECT_EQ(said(pin, R"(call require(.pin == "", "wrong PIN"))"), "error-reached: wrong PIN");
  EXPECT_EQ(said(pin, "call require(false, .pin)"),
            "error-reached: `require(false, .pin)` failed; the reason is hidden, since it may "
            "quote a secret");
  EXPECT_EQ(said(pin, R"(call map_value(.pin, ["a"], ["b"]))"),
            R"(unmapped-value: the value is a string that the table of ["a"] does not list)");
  EXPECT_EQ(said("pin: secret number", ""),
            "bad-field: in `m`, `.pin` is a string that does not fit `secret number`");
  EXPECT_THAT(said(pin, "call ask(.pin)"), HasSubstr("procedure-failed: the call of `ask` failed"));
}

TEST(Secrets, LogStillGivesItsValue) {
  const auto program = program_of(with_chain("pin: secret string", "snd m with { . = log(.pin) }"));
  EXPECT_EQ(LoneChain(*program, "A", 1).send("m", R"({"pin":"1"})")->sends.at(0).payload.body,
            Json::string("1"));
}

TEST(Secrets, IncludeSettings) {
  for (const char* operations :
       {R"(call log(setting("token")))", R"(call ask(setting("token")))",
        R"(snd m with { @auth = setting("token"); .x = require(false, @auth) })",
        R"(call log(t); set t = t ?? setting("token"))"}) {
    EXPECT_THAT(said("", operations), AllOf(HasSubstr("secret"), Not(HasSubstr("s3cret"))))
        << operations;
  }
}

TEST(Secrets, StayOutOfWhatAChainAnswersForItsAgent) {
  const auto program = program_of(R"(
      protocol P { role A, B; message A -> B : m(pin: secret string); B -> A : n; }
      protocol Q { role A, B; message A -> B : m(pin: secret string); B -> A : n; }
      migration M from P to Q { agent B { leaves on rcv m do snd n with { . = log(.pin) }; } })");
  LoneChain b(*program, "B", 1);
  ASSERT_TRUE(b.handle(LoneChain(*program, "A", 1).send("m", R"({"pin":"s3cret"})")->sends.at(0)));
  EXPECT_THAT(b.world.lines, ::testing::ElementsAre("log(.pin): (secret)"));
}

/// What a procedure says when the argument at `position` is `probe`, and the others are taken from
/// `values` by the digits of `choice`.
std::string said_by(const Procedure& procedure, std::size_t position, const Json& probe,
                    const std::vector<Json>& values, std::size_t choice) {
  std::vector<Value> arguments;
  for (; arguments.size() + 1 < procedure.arity; choice /= values.size()) {
    arguments.emplace_back(values[choice % values.size()]);
  }
  arguments.insert(arguments.begin() + static_cast<std::ptrdiff_t>(position), probe);
  TellingWorld world;
  const auto result = procedure.run(arguments, world);
  return fmt::format("{}{}", fmt::join(world.lines, ""), result ? "" : result.error().message);
}

// All that is hidden rests on this.
TEST(Secrets, AProcedureQuotesOnlyTheArgumentsThatItOwnsUpTo) {
  const auto probes = Json::parse(R"(["4711", 4711, ["4711"], {"4711":4711}])")->elements();
  const auto values = Json::parse(R"([false, 0, "a", ["a"], {"a":1,"4711":1}])")->elements();
  for (const Procedure& procedure : procedures()) {
    for (std::size_t position = 0; !procedure.tests_path() && position < procedure.arity;
         ++position) {
      if (procedure.quotes(position)) continue;
      std::string all;
      for (std::size_t choice = 0; choice < 125 * probes.size(); ++choice) {
        all += said_by(procedure, position, probes[choice / 125], values, choice % 125);
      }
      EXPECT_THAT(all, Not(HasSubstr("4711"))) << procedure.name << ", argument " << position;
    }
  }
}

constexpr std::string_view cards = R"(
    protocol P {
      role A, B;
      type Pin = secret string;
           Card = {holder: string, pin: Pin | null};
      message
        A -> B : pay(amount: number, memo?: string, pin: secret string, more?: any);
        A -> B : wallet(cards: [Card], key?: secret {id: number}, codes?: [secret number]);
        A -> B : either(x: {kind: 1, n: secret number} | {kind: 2, n: number} | string);
        A -> B : unmarked(pin: string, amount: number);
        A -> B : bare;
    })";

std::string shown(std::string_view type, std::string_view body, std::string_view text = cards) {
  const auto program = program_of(text);
  return std::string(
      shown_body(*program, program->find_message(0, type), *Json::parse(body)).text());
}

TEST(ShownBody, HidesWhatIsMarkedAtAnyDepth) {
  EXPECT_EQ(shown("pay", R"({"pin":"1","amount":19.90,"memo":"\u00e9"})"),
            R"j({"pin":"(secret)","amount":19.90,"memo":"\u00e9"})j");
  EXPECT_EQ(
      shown("wallet", R"({"cards":[{"holder":"h","pin":null}],"key":{"id":1},"codes":[1]})"),
      R"j({"cards":[{"holder":"h","pin":"(secret)"}],"key":"(secret)","codes":["(secret)"]})j");
  EXPECT_EQ(shown("either", R"({"x":{"kind":2,"n":7}})"), R"j({"x":{"kind":2,"n":"(secret)"}})j");
  EXPECT_EQ(shown("either", R"({"x":"plain"})"), R"({"x":"plain"})");
}

TEST(ShownBody, HidesWhatNothingVouchesFor) {
  EXPECT_EQ(shown("pay", R"({"pin":"1","amount":5,"PIN":"1","more":{"pin":"1"}})"),
            R"j({"pin":"(secret)","amount":5,"PIN":"(secret)","more":"(secret)"})j");
  EXPECT_EQ(shown("unmarked", R"({"pin":"1","amount":5})"), R"j({"pin":"(secret)","amount":5})j");
  EXPECT_EQ(shown("bare", R"({"a":{"pin":"1"}})"), R"j({"a":"(secret)"})j");
}

TEST(ShownBody, OfABodyThatDoesNotFitHasOnlyTheKeys) {
  EXPECT_EQ(shown("pay", R"({"amount":5,"memo":"1"})"),
            R"j({"amount":"(secret)","memo":"(secret)"})j");
  EXPECT_EQ(shown("wallet", R"({"cards":[{"holder":"1","pni":"1"},"1"]})"),
            R"j({"cards":[{"holder":"(secret)","pni":"(secret)"},"(secret)"]})j");
  EXPECT_EQ(shown("pay", R"(["1"])"), R"j("(secret)")j");
}

TEST(ShownBody, OfAnUnknownMessageIsNothingIfThereIsAnySecret) {
  EXPECT_EQ(shown("pya", R"({"pin":"1"})"), R"j("(secret)")j");
  EXPECT_EQ(shown("pya", R"({"pin": "1"})", "protocol P { role A, B; message A -> B : pay; }"),
            R"({"pin": "1"})");
}

}  // namespace
}  // namespace reparley::testing
