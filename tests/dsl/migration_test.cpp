#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "snippets.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Migration migration(std::string_view body) { return parsed(in_migration(body)).migrations.at(0); }

Interceptor interceptor(std::string_view text) {
  return parsed(in_chain(text)).migrations.at(0).chains.at(0).interceptors.at(0);
}

Expression variable(std::string name) { return {Path{Path::Root::variable, std::move(name)}}; }
Expression one() { return {Literal{Json::integer(1)}}; }

TEST(Migration, NamesItsSourceAndTarget) {
  EXPECT_THAT(parsed("Migration to FROM from TO to {}").migrations,
              ElementsAre(Migration{{"to"}, {"from"}, {"to"}}));
}

TEST(Migration, MapsPropositionsAndRolesInOneList) {
  const Migration m = migration("map a -> b & c, role Old → New; map role -> x, role role -> y,");
  EXPECT_THAT(m.mappings, ElementsAre(Mapping{{"a"}, {{"b"}, {"c"}}}, Mapping{{"role"}, {{"x"}}}));
  EXPECT_THAT(m.role_mappings,
              ElementsAre(RoleMapping{{"Old"}, {"New"}}, RoleMapping{{"role"}, {"y"}}));
}

TEST(Migration, DeclaresUntilAnotherKindOfStatement) {
  const Migration m = migration(
      "prop a, map; chain; first(); commitment c = C(A, B, a, a); chain = C(A, B, a, a); "
      "prop b; map x -> y; prop(x); chain A {}");
  EXPECT_THAT(names_in(m.propositions), ElementsAre("a", "map", "chain", "b"));
  EXPECT_THAT(names_in(m.commitments), ElementsAre("c", "chain"));
  EXPECT_THAT(m.steps, ElementsAre(Step{{"first"}}, Step{{"prop"}, {variable("x")}}));
  EXPECT_EQ(m.mappings.size(), 1U);
  EXPECT_THAT(m.chains, ElementsAre(Chain{{"A"}}));
}

TEST(Step, TakesArgumentsAndOptions) {
  const Step step = migration("add_message(a, 1, on: init,) ;").steps.at(0);
  EXPECT_EQ(step, (Step{{"add_message"}, {variable("a"), one()}, {{{"on"}, variable("init")}}}));
  EXPECT_EQ(text_at(step.place), "add_message(a, 1, on: init,)");
}

TEST(Step, TellsAMessageFromAnObject) {
  const Step step = migration(R"(f({A -> B : m}, {A: 1}, {}, as: {"A" → B : m;}))").steps.at(0);
  const Message message{{"m"}, {"A"}, {"B"}};
  EXPECT_THAT(step.arguments, ElementsAre(Argument(message),
                                          Argument(Expression{ObjectExpression{{{"A"}}, {one()}}}),
                                          Argument(Expression{ObjectExpression{}})));
  EXPECT_EQ(step.options.at(0).value, Argument(message));
}

TEST(Step, TakesACommitmentOrAnInterceptorInBraces) {
  const Step step = migration("f({K = C(A, B, p, q)}, {on snd m do snd n;}, {on: 1})").steps.at(0);
  EXPECT_EQ(to_text(std::get<Commitment>(step.arguments.at(0))), "K = C(A, B, p, q)");
  EXPECT_EQ(step.arguments.at(1), Argument(interceptor("on snd m do snd n")));
  EXPECT_EQ(step.arguments.at(2), Argument(Expression{ObjectExpression{{{"on"}}, {one()}}}));
}

TEST(Step, TakesADurationAsAString) {
  EXPECT_EQ(migration("f(5s, within: 30d)"), migration(R"(f("5s", within: "30d"))"));
}

TEST(Step, TakesATypeOnlyAsTheOptionOfThatName) {
  const Step step = migration(R"(f(type: Money, "type": Money, as: Money))").steps.at(0);
  EXPECT_THAT(step.options,
              ElementsAre(Option{{"type"}, Type{.alias = Name{"Money"}}},
                          Option{{"type"}, variable("Money")}, Option{{"as"}, variable("Money")}));
}

TEST(Migration, DeclaresProceduresAndAgentsAndStillHasStepsOfThoseNames) {
  const Migration m = migration(
      "prop p; procedure debit(a, b); procedure(a); prop q; "
      "agent R { sends m only [false]; takes n when [true]; leaves on rcv a do snd b } agent(a)");
  EXPECT_THAT(m.procedures, ElementsAre(ExternalProcedure{{"debit"}, {{"a"}, {"b"}}}));
  EXPECT_THAT(m.agents, ElementsAre(AgentTerms{{"R"},
                                               {{Direction::snd, {"m"}, {Formula::Kind::falsity}},
                                                {Direction::rcv, {"n"}, {}}},
                                               {interceptor("on rcv a do snd b")}}));
  EXPECT_THAT(m.steps,
              ElementsAre(Step{{"procedure"}, {variable("a")}}, Step{{"agent"}, {variable("a")}}));
}

TEST(Recipe, HasParametersStepsAndPerhapsASummary) {
  EXPECT_THAT(
      parsed(R"(refactoring f(a) "Does it" { g(a) } refactoring h() {})").recipes,
      ElementsAre(Recipe{{"f"}, {{"a"}}, "Does it", {{{"g"}, {variable("a")}}}}, Recipe{{"h"}}));
}

TEST(Reaction, HasATriggerAConditionAndOperations) {
  const Interceptor reaction = interceptor(
      R"(on snd pay to Payee if ok do { set last = 1; call log(last); rcv paid from Bank; error "no\n" };)");
  EXPECT_EQ(reaction.kind, Interceptor::Kind::reaction);
  EXPECT_EQ(reaction.trigger, (Passage{Direction::snd, {"pay"}, Name{"Payee"}}));
  EXPECT_EQ(reaction.condition, variable("ok"));
  EXPECT_THAT(reaction.operations,
              ElementsAre(Operation(Assignment{{"last"}, one()}),
                          Operation(Invocation{{Call{{"log"}, {variable("last")}}}}),
                          Operation(Emission{{Direction::rcv, {"paid"}, Name{"Bank"}}}),
                          Operation(Failure{"no\n"})));
  EXPECT_EQ(text_at(reaction.place), "on snd pay to Payee");
}

TEST(Reaction, NeedsNoBracesForOneOperation) {
  EXPECT_EQ(interceptor("on rcv a do snd b;"), interceptor("ON RCV a DO { SND b }"));
  EXPECT_THAT(interceptor("on rcv a do {}").operations, IsEmpty());
}

TEST(Reaction, KeepsMessagesAndUsesTimersAndTables) {
  constexpr std::chrono::seconds half_minute(30);
  const Interceptor reaction = interceptor(
      "agent on timeout t do { keep k; keep k within 30s; take k as x; start t after 30 s; "
      "stop t; put ids[x] = 1; absorb; snd m for x in xs }");
  EXPECT_EQ(reaction.kind, Interceptor::Kind::timeout);
  EXPECT_EQ(reaction.trigger, Passage{.message = {"t"}});
  EXPECT_TRUE(reaction.by_agent);
  const std::vector<Operation> operations = {
      Keep{{"k"}},
      Keep{{"k"}, half_minute},
      Take{{"k"}, {"x"}},
      Timing{{"t"}, half_minute},
      Timing{{"t"}},
      Put{{"ids"}, variable("x"), one()},
      Absorb{},
      Emission{.passage = {.message = {"m"}}, .each = Iteration{{"x"}, variable("xs")}}};
  EXPECT_EQ(reaction.operations, operations);
}

TEST(Reaction, EditsTheBodyAndHeaders) {
  const Interceptor reaction = interceptor("on snd a do snd b with { . = 1; del .b; @h = x };");
  EXPECT_THAT(std::get<Emission>(reaction.operations.at(0)).edits,
              ElementsAre(Edit{Path{}, one()}, Edit{Path{.steps = {{.key = "b"}}}},
                          Edit{Path{Path::Root::header, "h"}, variable("x")}));
}

TEST(Reaction, TakesInitAsAKeywordOnlyBareAndAfterRcv) {
  const Passage init = interceptor("on rcv Init do {}").trigger;
  EXPECT_TRUE(init.is_init());
  EXPECT_EQ(text_at(init.message.place), "Init");
  EXPECT_EQ(interceptor(R"(on rcv "init" do {})").trigger.message.text, "init");
  EXPECT_EQ(interceptor("on snd init do {}").trigger.message.text, "init");
}

TEST(Reaction, TakesAKeywordAsANameWhereANameIsExpected) {
  for (const auto* text : {"on snd to to to if do do snd with with { .del = in in in; };",
                           "on rcv if from from if . do { set set = if; call call(error); }"}) {
    EXPECT_EQ(to_text(interceptor(text)), text);
  }
}

TEST(Kill, HasOnlyATrigger) {
  const Interceptor kill = interceptor("kill rcv fax from Office ;");
  EXPECT_EQ(kill,
            (Interceptor{Interceptor::Kind::kill, {Direction::rcv, {"fax"}, Name{"Office"}}}));
  EXPECT_EQ(text_at(kill.place), "kill rcv fax from Office");
}

}  // namespace
}  // namespace reparley::testing
