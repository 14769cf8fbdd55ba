// The agent designer's refactorings, kills, and the refactorings of chains.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "refactorings/catalogue.hpp"
#include "refactorings/first_draft.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"
#include "verification/verifier.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr std::string_view talk =
    "role A, B; prop p, q; message A -> B : ask means {p}; A -> B : fax; "
    "B -> A : [p] tell means {q};";

/// From `talk`, which is V0, with a migration for each list of steps.
std::string line_of(const Words& migrations) {
  std::string text = fmt::format("protocol V0 {{ {} }}\n", talk);
  for (std::size_t i = 0; i < migrations.size(); ++i) {
    text += fmt::format("migration M{1} from V{0} to V{1} {{ {2} }}\n", i, i + 1, migrations[i]);
  }
  return text;
}

/// Hand-written chains from `talk` to the same, and then steps.
std::string by_hand(const std::string& chains, const std::string& steps) {
  return line_of({chains, steps}) + fmt::format("protocol V1 {{ {} }}", talk);
}

/// Of all layers, and as read back from what `apply` prints.
Words chain_of(std::string_view role, const std::string& specification) {
  Words lines;
  for (const Migration& migration : lineage_of(print(lineage_of(specification))).migrations) {
    for (const Chain& chain : migration.chains) {
      if (chain.role.text != role) continue;
      for (const Interceptor& each : chain.interceptors) lines.push_back(to_text(each));
    }
  }
  return lines;
}

Words wire_of(const std::string& specification) {
  return names_in(lineage_of(specification).versions.back().messages);
}

/// The file as it stands for conversations that began before its last migration.
std::string before_last(const std::string& specification) {
  Lineage lineage = lineage_of(specification);
  lineage.versions.pop_back();
  lineage.migrations.pop_back();
  return print(lineage);
}

bool verifies(const std::string& specification, const Words& speaks = {}) {
  const auto program = program_of(specification);
  return verify(*program, *cast_of(*program, speaks), {.bound = Bound{1, 1}}).kind ==
         Verdict::Kind::verified;
}

auto refused(const std::string& words) { return AllOf(StartsWith("refused: "), HasSubstr(words)); }

TEST(Editor, MapNameComposesWithTheMap) {
  const Protocol source = lineage_of(line_of({})).versions.front();
  const Migration migration{.mappings = {{{"p"}, {{"r"}, {"s"}}}}};
  Allowance allowance(usual_allowance);
  Draft draft = first_draft(migration, source, nullptr, allowance);
  Editor editor(draft, 0, {});
  editor.map_name({"r"}, {"t"});
  editor.map_name({"q"}, {"u"});
  EXPECT_THAT(draft.mappings, ElementsAre(Mapping{{"p"}, {{"t"}, {"s"}}}, Mapping{{"q"}, {{"u"}}}));
  EXPECT_EQ(to_text(draft.message({"tell"})), "B -> A : [t & s] tell means {u}");
  editor.map_name({"u"}, {"q"});
  EXPECT_EQ(draft.mappings.size(), 1);
}

TEST(Collaboration, EveryExampleVerifiesAndSoDoesWhatApplyPrints) {
  for (const Shelf& shelf : {library::agent_shelf(), library::chain_shelf()}) {
    for (const Refactoring& each : shelf.refactorings) {
      EXPECT_TRUE(verifies(std::string(each.example))) << each.name;
      EXPECT_TRUE(verifies(print(lineage_of(each.example)))) << each.name;
      EXPECT_EQ(each.agent_change.empty(), shelf.name != "agent") << each.name;
    }
  }
}

TEST(PushKill, StandsAtTheVeryTopAndBindsTheAgent) {
  const std::string text = line_of({"rename_message(fax, f1);", "push_kill(fax);"});
  EXPECT_THAT(chain_of("A", text), ElementsAre("kill snd fax;", StartsWith("on snd fax")));
  EXPECT_THAT(print(lineage_of(text)),
              AllOf(HasSubstr("sends fax only [false];"), HasSubstr("// a later migration's")));
  EXPECT_THAT(Scenario(text).send("A fax").dead(), ElementsAre("kill-reached"));
  EXPECT_TRUE(verifies(text));
}

TEST(PushKill, Refusals) {
  EXPECT_TRUE(refuses(talk, "rename_message(fax, f1); push_kill(f1);", "the agent knows it by"));
  EXPECT_TRUE(refuses(talk, "push_kill(fax); push_kill(fax);", "already"));
  EXPECT_TRUE(refuses(talk, "externalize_reaction(B, {on rcv ask do snd tell}); push_kill(tell);",
                      "for the agent"));
  EXPECT_TRUE(refuses(talk, "rename_message(fax, f); internalize_reaction(A, fax); push_kill(fax);",
                      "never sees it"));
  EXPECT_TRUE(refuses("role A, B; message A -> B : m;",
                      "push_kill(m); protocol_kill(m); remove_role(A); push_kill(m);", "removed"));
}

TEST(MoveKill, FollowsRenamesDownAndUpByEitherName) {
  const std::string down = "rename_message(fax, f1); push_kill(fax); move_kill(A, fax);";
  EXPECT_THAT(chain_of("A", line_of({down})), ElementsAre("kill snd fax;", "kill snd f1;"));
  for (const std::string name : {"fax", "f1"}) {
    const std::string text =
        line_of({"rename_message(fax, f1);",
                 fmt::format("push_kill(fax); move_kill(A, fax); protocol_kill({0}); "
                             "move_kill(B, {0});",
                             name)});
    EXPECT_THAT(chain_of("B", text), ElementsAre(StartsWith("on rcv f1"), "kill rcv f1;"));
    EXPECT_THAT(wire_of(text), ElementsAre("ask", "tell"));
  }
}

TEST(MoveKill, NeverKillsWhatSomethingElseMakes) {
  const std::string text =
      by_hand("chain A { on snd fax do snd ask; }", "push_kill(fax); propagate_kill(fax);");
  EXPECT_THAT(wire_of(text), ElementsAre("ask", "fax", "tell"));
  EXPECT_THAT(Scenario(text).send("A ask").delivered(), ElementsAre("ask"));
}

TEST(MoveKill, Refusals) {
  EXPECT_TRUE(refuses(talk, "move_kill(A, fax);", "has no kill of `fax`"));
  EXPECT_TRUE(refuses(talk, "move_kill(Z, fax);", "no role `Z`"));
  EXPECT_THAT(complaints(by_hand("chain A { on snd ask do snd fax; }",
                                 "push_kill(fax); move_kill(A, fax);")),
              refused("can go no further"));
}

TEST(ProtocolKill, HandsTheKillToTheReceiver) {
  const std::string text = line_of({"push_kill(fax); protocol_kill(fax);"});
  EXPECT_THAT(chain_of("B", text), ElementsAre("kill rcv fax;"));
  EXPECT_THAT(wire_of(text), ElementsAre("ask", "tell"));
  EXPECT_TRUE(verifies(std::string(find_refactoring("protocol_kill")->example)));
}

TEST(ProtocolKill, LeavesNoMentionOfAMessageThatNoVersionHas) {
  const std::string text =
      line_of({"rename_message(fax, f1); push_kill(fax); move_kill(A, fax); protocol_kill(f1);"});
  EXPECT_THAT(chain_of("A", text), ElementsAre("kill snd fax;"));
  EXPECT_THAT(chain_of("B", text), ElementsAre("kill rcv fax;"));
}

TEST(ProtocolKill, Refusals) {
  EXPECT_TRUE(refuses(talk, "protocol_kill(fax);", "at the bottom"));
  EXPECT_TRUE(refuses(talk, "protocol_kill(fix);", "no message `fix`"));
  EXPECT_TRUE(refuses(talk, "rename_message(fax, f); push_kill(fax); protocol_kill(f);", "bottom"));
}

TEST(PropagateKill, CrossesMiddlemenRelaysAndRenamedRoles) {
  const std::string text =
      line_of({"add_role(M); add_middleman(fax, f1, f2); add_message({B -> M : log}, on: f2);",
               "map_role(B, C); rename_message(f2, f3);",
               "push_kill(fax); propagate_kill(fax); pop_kill(C, fax); remove_role(M);"});
  EXPECT_THAT(wire_of(text), ElementsAre("ask", "tell"));
  EXPECT_TRUE(verifies(print(lineage_of(text))));
}

TEST(PropagateKill, LetsOpenConversationsFinish) {
  const std::string text = line_of(
      {"rename_message(fax, f1);", "push_kill(fax); propagate_kill(fax); pop_kill(B, fax);"});
  EXPECT_THAT(Scenario(before_last(text), {"A=V1"}).send("A f1").delivered(), ElementsAre("fax"));
}

TEST(PropagateKill, StopsAnUpgradedAgentThatSendsTheMessage) {
  const std::string text = line_of(
      {"rename_message(fax, f1);", "rename_message(f1, f2); push_kill(fax); propagate_kill(fax);"});
  EXPECT_THAT(Scenario(print(lineage_of(text)), {"A=V1"}).send("A f1").dead(),
              ElementsAre("kill-reached"));
}

TEST(PropagateKill, RefusesAMessageThatNobodyHasKilled) {
  EXPECT_TRUE(refuses(talk, "propagate_kill(fax);", "no chain has a kill"));
}

TEST(PopKill, FollowsAKillThatStandsForSeveralMessages) {
  const std::string text =
      line_of({"chain A { on snd ask do snd fax; } chain B { on rcv fax if .a do rcv ask; }",
               "push_kill(ask); push_kill(fax); propagate_kill(fax); "
               "pop_kill(B, ask); pop_kill(B, fax);"}) +
      "protocol V1 { role A, B; prop p, q; message A -> B : fax; B -> A : tell means {q}; }";
  EXPECT_THAT(chain_of("B", text), ElementsAre(StartsWith("on rcv fax")));
}

TEST(PopKill, Refusals) {
  EXPECT_TRUE(refuses(talk, "pop_kill(A, fax);", "not to `A`"));
  EXPECT_TRUE(refuses(talk, "pop_kill(B, fax);", "no kill keeps"));
  EXPECT_TRUE(refuses(talk, "add_role(M); pop_kill(M, fax);", "has no agent"));
  EXPECT_THAT(complaints(by_hand("chain B { kill rcv fax; }", "pop_kill(B, fax);")),
              refused("can still arrive"));
}

TEST(NarrowSend, LetsALaterVersionAskForMore) {
  const std::string stricter = "rename_message(fax, {A -> B : [q] f1});";
  EXPECT_FALSE(verifies(line_of({stricter})));
  EXPECT_TRUE(verifies(line_of({"narrow_send(fax, q);" + stricter})));
}

TEST(NarrowSend, Refusals) {
  EXPECT_TRUE(refuses(talk, "narrow_send(tell, p | q);", "narrows nothing"));
  EXPECT_TRUE(refuses(talk, "narrow_send(fax, q); narrow_send(fax, q);", "narrows nothing"));
  EXPECT_TRUE(refuses(talk, "narrow_send(tell, !p);", "use push_kill"));
  EXPECT_TRUE(refuses(talk, "narrow_send(tell, r);", "`r`"));
}

TEST(WidenReceive, LetsAnUpgradedSenderSendSooner) {
  const std::string laxer = "rename_message(tell, {B -> A : t1 means {q}});";
  EXPECT_FALSE(verifies(line_of({laxer}), {"B=V1"}));
  EXPECT_TRUE(verifies(line_of({"widen_receive(tell, true);" + laxer}), {"B=V1"}));
}

TEST(WidenReceive, Refusals) {
  EXPECT_TRUE(refuses(talk, "widen_receive(tell, q);", "leaves some of that out"));
  EXPECT_TRUE(refuses(talk, "widen_receive(tell, p);", "widens nothing"));
}

TEST(ExternalizeReaction, TheChainAnswersUntilTheAgentTakesItBack) {
  const std::string leave = "externalize_reaction(B, {on rcv ask do snd tell with { .n = 1; }});";
  EXPECT_THAT(Scenario(line_of({leave})).send("A ask").wire(), ElementsAre("ask", "tell"));
  EXPECT_THAT(Scenario(line_of({leave, "internalize_reaction(B, ask);"})).send("A ask").wire(),
              ElementsAre("ask"));
}

TEST(ExternalizeReaction, Refusals) {
  const auto leave = [](std::string_view reaction) {
    return fmt::format("externalize_reaction(B, {{{}}});", reaction);
  };
  const std::string plain = leave("on rcv ask do snd tell");
  EXPECT_TRUE(refuses(talk, leave("on rcv ask if .x do snd tell"), "plain answer"));
  EXPECT_TRUE(refuses(talk, leave("on rcv ask do rcv fax"), "plain answer"));
  EXPECT_TRUE(refuses(talk, leave("on rcv ask do snd fax"), "goes from `A` to `B`"));
  EXPECT_TRUE(refuses(talk, leave("on rcv ask do snd tell with { .x = y; }"), "variable `y`"));
  EXPECT_TRUE(refuses(talk, leave("on rcv ask do snd tell with { .x = f(); }"), "procedure `f`"));
  EXPECT_TRUE(refuses(talk, plain + plain, "already"));
  EXPECT_TRUE(refuses(talk, "push_kill(tell);" + plain, "never sends"));
  EXPECT_TRUE(refuses("role A, B; message A -> B : ask; B -> A : tell(n: number);", plain,
                      "cannot get its fields"));
}

TEST(InternalizeReaction, TheAgentSendsWhatTheReactionSent) {
  const std::string text = line_of({"rename_message(fax, f1);", "internalize_reaction(A, fax);"});
  EXPECT_THAT(chain_of("A", text), ElementsAre(StartsWith("agent on snd fax")));
  EXPECT_THAT(Scenario(text).send("A f1").delivered(), ElementsAre("fax"));
}

TEST(InternalizeReaction, Refusals) {
  const std::string rename = "rename_message(fax, f1);";
  const std::string take = "internalize_reaction(A, fax);";
  EXPECT_TRUE(refuses(talk, take, "no reaction to `fax`"));
  EXPECT_TRUE(refuses(talk, rename + take + take, "already"));
  EXPECT_TRUE(refuses(talk, rename + "rename_message(f1, f2); internalize_reaction(A, f1);",
                      "stands between"));
  EXPECT_THAT(complaints(line_of({"", rename + take})), refused("not in the first layer"));
  EXPECT_THAT(complaints(by_hand("chain A { on snd fax if .x do snd ask; }", take)),
              refused("no `if`"));
}

TEST(SwapInterceptors, SwapsNeighboursInAnEarlierLayer) {
  EXPECT_THAT(chain_of("A", line_of({"rename_message(fax, f1); rename_message(ask, a1);",
                                     "swap_interceptors(A, ask, fax);"})),
              ElementsAre(StartsWith("on snd ask"), StartsWith("on snd fax")));
}

TEST(SwapInterceptors, Refusals) {
  EXPECT_TRUE(refuses(talk, "swap_interceptors(A, ask, fax);", "next to"));
  EXPECT_TRUE(refuses(talk,
                      "rename_message(fax, f); rename_message(f, g); swap_interceptors(A, fax, f);",
                      "order matters"));
  EXPECT_THAT(complaints(line_of({"rename_message(fax, f1);",
                                  "rename_message(ask, a1); swap_interceptors(A, fax, ask);"})),
              refused("`V1` lies between"));
}

TEST(MergeInterceptors, EditsFollowOneAnother) {
  const std::string text = by_hand(
      "chain A { on snd fax do snd fax with { .a = 1; }; on snd fax do snd ask with { .b = .a; }; "
      "}",
      "merge_interceptors(A, fax);");
  EXPECT_THAT(chain_of("A", text), ElementsAre(StartsWith("on snd fax do snd ask")));
  EXPECT_THAT(Scenario(text).send("A fax").bodies(), ElementsAre(R"({"a":1,"b":1})"));
}

TEST(MergeInterceptors, Refusals) {
  const auto merging = [](const std::string& lines) {
    return complaints(by_hand("chain A { " + lines + " }", "merge_interceptors(A, x);"));
  };
  const std::string maker = "on snd fax do snd x;";
  const std::string taker = "on snd x do snd ask;";
  EXPECT_THAT(merging(""), refused("no reaction in the chain"));
  EXPECT_THAT(merging(maker + "kill snd x;"), refused("no reaction takes"));
  EXPECT_THAT(merging(maker + "on snd x if .a do snd ask;"), refused("not take every one"));
  EXPECT_THAT(merging(maker + "on snd ask do snd x;" + taker), refused("something else makes"));
  EXPECT_THAT(merging(maker + "on snd x do keep s;"), refused("keeps or takes"));
  EXPECT_THAT(merging(maker + "on snd ask do {}" + taker), refused("would meet other"));
  EXPECT_THAT(merging("agent " + maker + taker), refused("the agent has taken"));
  EXPECT_THAT(merging("on snd fax do snd x with { .a = 1; }; on snd x do { snd ask; snd fax; }"),
              refused("does more than"));
  EXPECT_THAT(complaints(line_of(
                  {"rename_message(fax, x);", "rename_message(x, y); merge_interceptors(A, x);"})),
              refused("`V1` lies between"));
}

TEST(SplitInterceptor, MergingUndoesIt) {
  const std::string chain = "chain B { on rcv fax if .a do { snd tell; rcv ask; } }";
  const std::string split = "split_interceptor(B, fax, x, after: 1);";
  EXPECT_THAT(chain_of("B", by_hand(chain, split)),
              ElementsAre("on rcv x do rcv ask;", "on rcv fax if .a do { snd tell; rcv x; }"));
  EXPECT_EQ(chain_of("B", by_hand(chain, split + "merge_interceptors(B, x);")),
            chain_of("B", by_hand(chain, "")));
}

TEST(SplitInterceptor, Refusals) {
  const std::string rename = "rename_message(fax, f1);";
  const std::string split = "split_interceptor(A, fax, x);";
  EXPECT_TRUE(refuses(talk, split, "no reaction to `fax`"));
  EXPECT_TRUE(refuses(talk, rename + "split_interceptor(A, fax, ask);", "already a message"));
  EXPECT_TRUE(refuses(talk, rename + "split_interceptor(A, fax, x, after: 1);", "leaves none"));
  EXPECT_TRUE(refuses(talk, rename + "internalize_reaction(A, fax);" + split, "taken"));
  EXPECT_THAT(complaints(by_hand("chain A { on snd fax do keep s; }", split)), refused("keeps"));
  EXPECT_THAT(complaints(line_of({rename + "split_interceptor(A, fax, x, after: 0.5);"})),
              StartsWith("bad-step"));
}

TEST(DropDeadInterceptors, SparesWhatSetsAVariableThatAnotherReads) {
  const std::string text = by_hand(
      "chain A { on snd fax do snd ask with { .a = v; }; on snd fax do set v = 1; "
      "on snd fax do {} on rcv tell do rcv tell; }",
      "drop_dead_interceptors(A);");
  EXPECT_THAT(chain_of("A", text),
              ElementsAre(StartsWith("on snd fax do snd ask"), "on snd fax do set v = 1;"));
}

TEST(DropDeadInterceptors, RefusesToDropWhatOnlyAnUpgradedAgentReaches) {
  EXPECT_THAT(complaints(line_of(
                  {"", "rename_message(fax, f1); push_kill(fax); drop_dead_interceptors(A);"})),
              refused("still needed"));
}

TEST(OptimiseChains, ARenameThereAndBackLeavesNothing) {
  const std::string text =
      line_of({"rename_message(fax, f1); rename_message(f1, fax); optimise_chains();"});
  EXPECT_THAT(chain_of("A", text), IsEmpty());
  EXPECT_THAT(chain_of("B", text), IsEmpty());
}

TEST(OptimiseChains, ShortensAcrossVersionsOnlyByRetiringThem) {
  Words migrations{"map p -> r; map_role(B, C); rename_message(ask, a0);", "map r -> s & t;"};
  for (int i = 0; i < 30; ++i)
    migrations.push_back(fmt::format("rename_message(a{}, a{});", i, i + 1));
  migrations.emplace_back("optimise_chains();");
  EXPECT_EQ(chain_of("A", line_of(migrations)).size(), 31);

  migrations.back() = "optimise_chains(retire: true);";
  const std::string text = line_of(migrations);
  EXPECT_THAT(chain_of("A", text), ElementsAre("on snd ask to C do snd a30 to C;"));
  EXPECT_THAT(print(lineage_of(text)), HasSubstr("map role B -> C, p -> s & t;"));
  EXPECT_FALSE(cast_of(*program_of(text), Words{"A=V5"}));
  EXPECT_TRUE(verifies(text));
}

TEST(OptimiseChains, Refusals) {
  const std::string retire = "optimise_chains(retire: true);";
  EXPECT_THAT(complaints(line_of({"", retire})), refused("no version lies between"));
  EXPECT_THAT(complaints(line_of({"add_message({A -> B : x}, on: init);",
                                  "add_message({A -> B : y}, on: init);", retire})),
              refused("both set up"));
  const std::string remove =
      "push_kill(ask); push_kill(fax); push_kill(tell); protocol_kill(ask); protocol_kill(fax); "
      "protocol_kill(tell); remove_role(B);";
  EXPECT_THAT(complaints(line_of({remove, "add_role(B);", retire})), refused("different things"));
  EXPECT_THAT(complaints(line_of({"remove_proposition(q);", "add_proposition(q);", retire})),
              refused("different things by `q`"));
}

}  // namespace
}  // namespace reparley::testing
