#include <fmt/core.h>
#include <gmock/gmock.h>

#include "testing/scenario.hpp"

namespace reparley {
namespace {

using namespace std::chrono_literals;
using ::testing::IsEmpty;
using testing::Scenario;
using testing::Words;

std::string migration(std::string_view contents) {
  constexpr std::string_view body = R"({ role A, B; prop asked; message
      A -> B : a means {asked}; A -> B : b; B -> A : [asked] x; })";
  return fmt::format("protocol One {0} protocol Two {0} migration M from One to Two {{ {1} }}",
                     body, contents);
}

constexpr std::string_view join = R"(chain A {
    on snd a do keep first within 1h;
    on snd b do { take first as f; snd b with { . = [f, .]; }; } })";

TEST(Joins, TakeTheOldestOfTheirOwnConversation) {
  Scenario scenario(migration(join));
  scenario.send("A a", "1")
      .send("A a", "8", "c2")
      .send("A a", "2")
      .send("A b", "3")
      .send("A b", "4");
  EXPECT_EQ(scenario.bodies(), (Words{"[1,3]", "[2,4]"}));
  EXPECT_EQ(scenario.send("A b").dead(), Words{"error-reached"});
  scenario.simulator().finish();
  EXPECT_EQ(scenario.dead().back(), "not-delivered");
}

TEST(Joins, EachKeptMessageExpiresInItsOwnTime) {
  Scenario scenario(migration(join));
  scenario.send("A a", "1").simulator().wait(40min);
  scenario.send("A a", "2").simulator().wait(40min);
  EXPECT_EQ(scenario.dead(), Words{"join-expired"});
  EXPECT_EQ(scenario.send("A b", "3").bodies(), Words{"[2,3]"});
}

TEST(Joins, KeepOnlySoMany) {
  Scenario scenario(migration(join));
  for (int i = 0; i < 1025; ++i) scenario.send("A a");
  EXPECT_EQ(scenario.dead(), Words{"limit"});
}

TEST(Timers, RunWithTheMessageThatLastStartedThemUnlessStopped) {
  Scenario scenario(migration(
      "chain A { on snd a do start t after 1h; on snd b do stop t; on timeout t do snd a; }"));
  scenario.send("A a", "1").simulator().wait(40min);
  scenario.send("A a", "2").simulator().wait(40min);
  EXPECT_THAT(scenario.bodies(), IsEmpty());
  scenario.send("A a", "3", "c2").send("A b", "{}", "c2").simulator().wait(9h);
  EXPECT_EQ(scenario.bodies(), Words{"2"});
}

TEST(Tables, BelongToTheEngagementAndChangeOnlyIfTheEventPasses) {
  Scenario scenario(migration(R"(chain A {
      on snd a do { put ids[.] = next("n"); call require(. != "bad", "no"); snd a with { . = lookup("ids", .); }; }
      on snd b do snd b with { . = lookup("ids", .) ?? null; }; })"));
  scenario.send("A a", R"("p")").send("A a", R"("bad")").send("A a", R"("q")", "c2");
  scenario.send("A b", R"("p")", "c3").send("A b", R"("bad")");
  EXPECT_EQ(scenario.bodies(), (Words{"1", "2", "1", "null"}));
}

TEST(Loops, GoThroughAListInOrder) {
  Scenario scenario(migration(
      "chain A { on snd a do snd b for n in [m * 2 for m in .list if m > 1] with { . = n; }; }"));
  EXPECT_EQ(scenario.send("A a", R"({"list":[3,1,2]})").send("A a").bodies(), (Words{"6", "4"}));
  EXPECT_EQ(scenario.send("A a", R"({"list":1})").dead(), Words{"bad-field"});
}

TEST(Givens, StandInForSettingsAndExternalProcedures) {
  Scenario scenario(migration(
      R"(procedure rate(currency); chain A { on snd a do snd a with { . = . * rate(setting("to")); }; })"));
  scenario.simulator().give({.values = *Json::parse(R"({"to":"EUR"})")});
  EXPECT_EQ(scenario.send("A a", "2").dead(), Words{"procedure-failed"});
  scenario.simulator().give({.answers = *Json::parse(R"({"rate":1.10})")});
  EXPECT_EQ(scenario.send("A a", "2").bodies(), Words{"2.20"});
}

TEST(ConditionalMeanings, ApplyOnlyWhereTheFieldSaysSo) {
  Scenario scenario(R"(protocol P { role A, B; prop paid;
      message A -> B : report(ok: bool) means {paid if .ok}; B -> A : [paid] ship; })");
  scenario.send("A report", R"({"ok":false})")
      .send("B ship")
      .send("A report", R"({"ok":true})")
      .send("B ship");
  EXPECT_EQ(scenario.dead(), Words{"guard-violated"});
  EXPECT_EQ(scenario.delivered().back(), "ship");
}

TEST(AgentTerms, AChainAnswersForItsAgentWhereTheGuardAllows) {
  Scenario scenario(
      migration("chain A {} agent B { leaves on rcv b do snd x with { . = . + 1; }; }"));
  scenario.send("A b", "1").send("A a").send("A b", "2");
  EXPECT_EQ(scenario.bodies(), (Words{"1", "{}", "2", "3"}));
  EXPECT_THAT(scenario.dead(), IsEmpty());
}

TEST(AgentTerms, AnAgentThatTakesAReactionOverKeepsItsVersionsFacts) {
  Scenario scenario(R"(
      protocol One { role A, B; prop asked; message A -> B : [!asked] ask means {asked}; B -> A : [asked] tell; }
      protocol Two { role A, B; message A -> B : order; B -> A : tell; }
      migration M from One to Two {
        chain A { agent on snd ask do snd order; } chain B { agent on rcv order do rcv ask; } })");
  scenario.send("A order").send("B tell").send("A order");
  EXPECT_EQ(scenario.delivered(), (Words{"order", "tell"}));
  EXPECT_EQ(scenario.dead(), Words{"guard-violated"});
}

}  // namespace
}  // namespace reparley
