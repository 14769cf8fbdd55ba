#include <fmt/core.h>
#include <gmock/gmock.h>

#include <chrono>

#include "protocols/notation.hpp"
#include "refactorings/catalogue.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"
#include "verification/verifier.hpp"

namespace reparley::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr std::string_view checkout = R"(
    role A, B, Z; prop p, q;
    message A -> B : [!p] m(address: string, card: string, tip?: number) means {p, q};)";

constexpr std::string_view parts = R"(
    role A, B, Z; prop p, q;
    message
      A -> B : address(street: string) means {p};
      A -> B : card(number: number) means {q};
      B -> A : back;
      A -> Z : aside;)";

constexpr std::string_view brokered = R"(
    role A, M, B; prop p, q;
    message A -> M : [!p] ask(n: number) means {p}; M -> B : [p] place(n: number) means {q};)";

constexpr std::string_view answer = R"(
    role A, B; prop p, q;
    message A -> B : [!p] m(kind: "yes" | "no", n: number) means {p, q if .kind == "yes"};)";

constexpr std::string_view ping = R"(
    role A, B; prop p; commitment K = C(A, B, true, p);
    message
      A -> B : ping(id: number);
      B -> A : pong(id: number, up: bool);
      A -> B : swear means {CREATE(K)};
      B -> A : waive means {RELEASE(K)};)";

/// The codes of the errors that `verify` finds.
Words errors_in(std::string_view specification) {
  const auto program = program_of(specification);
  const Verdict verdict = verify(*program, *cast_of(*program, {}));
  Words codes;
  if (verdict.kind == Verdict::Kind::undecided) codes.emplace_back("undecided");
  for (const Finding& finding : verdict.findings) {
    if (finding.diagnostic.severity == Severity::error) codes.push_back(finding.diagnostic.code);
  }
  return codes;
}

Words wire_bodies(const Scenario& scenario) {
  Words bodies;
  for (const Happening& each : scenario.happenings()) {
    if (each.kind == Happening::Kind::wire) bodies.emplace_back(each.payload.body.text());
  }
  return bodies;
}

TEST(ProtocolShelf, EveryExampleVerifies) {
  for (const Refactoring& refactoring : library::protocol_shelf().refactorings) {
    EXPECT_THAT(refactoring.example, HasSubstr(fmt::format("{}(", refactoring.name)));
    EXPECT_THAT(errors_in(refactoring.example), IsEmpty()) << refactoring.name;
  }
}

TEST(SplitMessage, TheEarliestBarePartTakesWhatIsLeft) {
  EXPECT_TRUE(derives(checkout,
                      "split_message(m, a, {A -> B : b(card: string) means {q}}, within: 1h);",
                      R"(role A, B, Z; prop p, q; message
                         A -> B : [!p] a(address: string, tip?: number) means {p};
                         A -> B : b(card: string) means {q};)",
                      R"(chain A {
                           on snd m to B do {
                             snd a to B with { del .card; };
                             snd b to B with { . = {card: .card}; };
                           }
                         }
                         chain B {
                           on rcv a do keep "New/a" within 1h;
                           on rcv a if kept("New/b") > 0 do {
                             keep "New/a" within 1h; take "New/a" as part1; take "New/b" as part2;
                             rcv m with { . = vacant(part1, ["card"]); .card = part2.card; };
                           }
                           on rcv b do keep "New/b" within 1h;
                           on rcv b if kept("New/a") > 0 do {
                             keep "New/b" within 1h; take "New/a" as part1; take "New/b" as part2;
                             rcv m with { . = vacant(part1, ["card"]); .card = part2.card; };
                           }
                         })"));
}

TEST(SplitMessage, KeepsTheBytesOfValuesAndLeavesAbsentFieldsAbsent) {
  Scenario scenario(migration("role A, B; message A -> B : m(a: any, b: any, c?: any);",
                              "split_message(m, x, {A -> B : y(b: any)}, {A -> B : z(c?: any)});"));
  scenario.send("A m", R"({"a":19.90,"odd":[],"b":{"n": 18446744073709551617}})");
  EXPECT_THAT(wire_bodies(scenario),
              ElementsAre(R"({"a":19.90,"odd":[]})", R"({"b":{"n": 18446744073709551617}})", "{}"));
  EXPECT_THAT(scenario.bodies(),
              ElementsAre(R"({"a":19.90,"odd":[],"b":{"n": 18446744073709551617}})"));
}

TEST(SplitMessage, JoinsAnUpgradedSendersPartsInAnyOrder) {
  Scenario scenario(migration(checkout, "split_message(m, a, {A -> B : b(card: string)});"),
                    {"A=New"});
  scenario.send("A b", R"({"card":"1"})").send("A a", R"({"address":"x"})");
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"address":"x","card":"1"})"));
}

TEST(SplitMessage, Refuses) {
  EXPECT_TRUE(refuses(checkout, "split_message(m, a, a);", "`a` is named twice"));
  EXPECT_TRUE(refuses(checkout, "split_message(m, a, m);", "already a message `m`"));
  EXPECT_TRUE(refuses(checkout, "split_message(m, a, {Z -> B : b});", "is sent by `Z`"));
  EXPECT_TRUE(refuses(checkout, "split_message(m, a, {A -> Z : b});", "goes to `Z`"));
  EXPECT_TRUE(
      refuses(checkout, "split_message(m, {A -> B : a means {p}}, {A -> B : b});", "means `q`"));
  EXPECT_TRUE(refuses(checkout, "split_message(m, a, {A -> B : b(pin: number)});",
                      "`.pin` is not declared"));
  std::string many;
  for (int i = 0; i < 33; ++i) many += fmt::format(", a{}", i);
  EXPECT_TRUE(refuses(checkout, "split_message(m" + many + ");", "at most 32 parts"));
  EXPECT_THAT(complaints(migration(checkout, "split_message(m, a, b, within: 3);")),
              StartsWith("bad-step: split_message: expected a duration"));
}

TEST(MergeMessage, JoinsEachConversationApartAndLetsALonePartExpireVisibly) {
  Scenario scenario(migration(parts, "merge_message(address, card, both);"));
  scenario.send("A card", R"({"number":7})", "7")
      .send("A address", R"({"street":"eight"})", "8")
      .send("A address", R"({"street":"seven"})", "7");
  EXPECT_THAT(wire_bodies(scenario), ElementsAre(R"({"street":"seven","number":7})"));
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"street":"seven"})", R"({"number":7})"));
  scenario.simulator().wait(29 * 24h);
  EXPECT_THAT(scenario.dead(), IsEmpty());
  scenario.simulator().wait(25h);
  ASSERT_EQ(scenario.dead().size(), 1);
  EXPECT_EQ(scenario.happenings().back().conversation, "8");
}

TEST(MergeMessage, PairsPartsFirstInFirstOut) {
  Scenario scenario(migration(parts, "merge_message(address, card, both);"));
  scenario.send("A card", R"({"number":1})").send("A card", R"({"number":2})");
  scenario.send("A address", R"({"street":"a"})").send("A address", R"({"street":"b"})");
  EXPECT_THAT(wire_bodies(scenario),
              ElementsAre(R"({"street":"a","number":1})", R"({"street":"b","number":2})"));
}

TEST(MergeMessage, ALaterMessageOvertakesAPartThatWaits) {
  Scenario scenario(
      migration(std::string(parts) + "A -> B : later;", "merge_message(address, card, both);"));
  scenario.send("A address", R"({"street":"a"})").send("A later").send("A card", R"({"number":1})");
  EXPECT_THAT(scenario.delivered(), ElementsAre("later", "address", "card"));
}

TEST(MergeMessage, NeverOverwritesAFieldOfTheFirstPart) {
  Scenario scenario(migration(parts, "merge_message(address, card, both);"));
  scenario.send("A card", R"({"number":1})").send("A address", R"({"street":"a","number":12})");
  EXPECT_THAT(scenario.dead(), ElementsAre("field-exists"));
  scenario.send("A address", R"({"street":"b"})");
  EXPECT_THAT(wire_bodies(scenario), ElementsAre(R"({"street":"b","number":1})"));
}

TEST(MergeMessage, ABareNameAsksNothingThatAnEarlierPartBringsAbout) {
  const Lineage lineage = lineage_of(migration(
      R"(role A, B; prop p, q, r;
         message A -> B : [!p] a means {p}; A -> B : [p & r & !q] b means {q};)",
      "merge_message(a, b, m);"));
  EXPECT_EQ(to_text(lineage.versions.back().messages.at(0)),
            "A -> B : [!p & r & !q] m means {p, q}");
}

TEST(MergeMessage, VerifyFindsAJoinThatCanNeverComplete) {
  EXPECT_THAT(
      errors_in(migration(
          "role A, B; prop p; message A -> B : [!p] a means {p}; A -> B : [!p] b means {p};",
          "merge_message(a, b, m);")),
      ::testing::Contains("not-delivered"));
}

TEST(MergeMessage, Refuses) {
  EXPECT_TRUE(refuses(parts, "merge_message(card, card, m);", "`card` is named twice"));
  EXPECT_TRUE(refuses(parts, "merge_message(card, back, m);", "is sent by `B`"));
  EXPECT_TRUE(refuses(parts, "merge_message(card, aside, m);", "goes to `Z`"));
  EXPECT_TRUE(refuses(parts, "merge_message(address, card, {Z -> B : m});", "is sent by `Z`"));
  EXPECT_TRUE(refuses(parts, "merge_message(address, card, {A -> Z : m});", "goes to `Z`"));
  EXPECT_TRUE(refuses(parts, "merge_message(address, card, {A -> B : m means {p}});", "means `q`"));
  EXPECT_TRUE(refuses(parts, "merge_message(address, card, {A -> B : m(pin: any) means {p, q}});",
                      "`.pin` is not declared"));
  EXPECT_TRUE(refuses("role A, B; message A -> B : a(n: any); A -> B : b(n: any);",
                      "merge_message(a, b, m);", "so does a part before it"));
  EXPECT_TRUE(refuses("role A, B; prop p; message A -> B : a means {p}; A -> B : b means {CLR(p)};",
                      "merge_message(a, b, m);", "both sets and clears"));
}

TEST(AddMiddleman, KeepsTheDirectFieldsFromTheMiddleman) {
  const std::string text = migration(
      checkout, "add_middleman(m, x, y, via: Z, direct: {A -> B : secret(card: string)});");
  Scenario scenario(text);
  scenario.send("A m", R"({"address":"x","card":"4242"})");
  EXPECT_THAT(scenario.wire(), ElementsAre("x", "secret", "y"));
  EXPECT_THAT(wire_bodies(scenario),
              ElementsAre(R"({"address":"x"})", R"({"card":"4242"})", R"({"address":"x"})"));
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"address":"x","card":"4242"})"));
  EXPECT_THAT(errors_in(text), IsEmpty());
}

TEST(AddMiddleman, RefusesADirectMessageThatDoesNotFit) {
  const auto step = [](std::string_view hop, std::string_view direct) {
    return fmt::format("add_middleman(m, {}, y, via: Z, direct: {});", hop, direct);
  };
  EXPECT_TRUE(refuses(checkout, step("x", "d"), "which fields go direct"));
  EXPECT_TRUE(refuses(checkout, step("x", "{A -> Z : d(card: string)}"), "goes to `Z`"));
  EXPECT_TRUE(refuses(checkout, step("x", "{A -> B : d(pin: string)}"), "`.pin` is not declared"));
  EXPECT_TRUE(refuses(checkout, step("x", "{A -> B : x(card: string)}"), "named twice"));
  EXPECT_TRUE(refuses(checkout, step("{A -> Z : x(card?: string)}", "{A -> B : d(card: string)}"),
                      "is to go direct"));
  EXPECT_THAT(complaints(migration(checkout, "add_middleman(m, x, y, via: Z, within: 1d);")),
              HasSubstr("nothing waits"));
}

TEST(ConditionalMeanings, AreInheritedAndMustBeCovered) {
  const auto first_message = [](std::string_view steps) {
    return lineage_of(migration(answer, steps)).versions.back().messages.at(0);
  };
  EXPECT_EQ(first_message("rename_message(m, x);").conditional_meanings.size(), 1);
  EXPECT_EQ(first_message("add_role(Z); add_middleman(m, x, y);").conditional_meanings.size(), 1);
  EXPECT_EQ(first_message("split_message(m, x, y);").conditional_meanings.size(), 1);
  EXPECT_TRUE(refuses(answer, R"(split_message(m, x, {A -> B : y(kind: "yes" | "no")});)", "kind"));
  EXPECT_TRUE(
      refuses(answer, "rename_message(m, {A -> B : x means {p, q}});", "`q` on a condition"));
}

TEST(RemoveMiddleman, RetiresAnAgentOnlyWhenTold) {
  EXPECT_TRUE(refuses(brokered, "remove_middleman(ask, place, m);", "`M` has an agent"));
  EXPECT_TRUE(derives(brokered, "remove_middleman(ask, place, m, retire: true);",
                      "role A, M, B; prop p, q; message A -> B : [!p] m(n: number) means {p, q};",
                      R"(chain A { on snd ask to M do { snd m to B; absorb; } }
                         chain B { on rcv m do rcv place; })"));
}

TEST(RemoveMiddleman, TakesTheBankOutOfPayViaCheck) {
  const std::string text = pay_via_check() + R"(
      migration Back from PayViaCheck to Direct {
        remove_middleman(depositMsg, confirmMsg, checkMsg, redeemMsg, payBMsg, transfer);
      })";
  Scenario scenario(text);
  scenario.send("Payer promiseMsg").send("Payer payMsg", R"({"amount":19.90})");
  EXPECT_THAT(scenario.wire(), ElementsAre("openMsg", "acctMsg", "chooseMsg", "transfer"));
  EXPECT_THAT(scenario.bodies(), ElementsAre("{}", R"({"amount":19.90})"));
  EXPECT_THAT(errors_in(text), IsEmpty());
}

TEST(RemoveMiddleman, Refuses) {
  const auto step = [](std::string_view direct) {
    return fmt::format("remove_middleman(ask, place, {}, retire: true);", direct);
  };
  EXPECT_TRUE(refuses(brokered, "remove_middleman(place, ask, m);", "in which they travel"));
  EXPECT_TRUE(refuses(brokered, step("{M -> B : m}"), "is sent by `M`"));
  EXPECT_TRUE(refuses(brokered, step("{A -> M : m}"), "goes to `M`"));
  EXPECT_TRUE(refuses(brokered, step("{A -> B : m means {p}}"), "means `q`"));
  EXPECT_TRUE(refuses(brokered, step("{A -> B : m(x: any) means {p, q}}"), "`.x` is not declared"));
  EXPECT_TRUE(refuses(ping, "remove_middleman(ping, pong, m, retire: true);", "to itself"));
  EXPECT_TRUE(refuses(checkout,
                      "add_middleman(m, x, y, via: Z); add_message({Z -> A : receipt}, on: x); "
                      "remove_middleman(x, y, n);",
                      "also sends `receipt`"));
}

TEST(RemoveMessage, LetsTheStarterGoOnWithoutAnAnswer) {
  Scenario scenario(migration(parts, "add_message({A -> Z : x}, {Z -> A : y}, on: init);") +
                    "migration Back from New to Last { remove_message(x, y); }");
  scenario.send("A card", R"({"number":1})");
  EXPECT_THAT(scenario.wire(), ElementsAre("card"));
  EXPECT_THAT(scenario.delivered(), ElementsAre("card"));
}

TEST(RemoveMessage, Refuses) {
  const std::string relay = "add_message({A -> Z : x}, {Z -> B : y}, on: card); ";
  EXPECT_TRUE(refuses(parts, "remove_message(card);", "reaches the agent of `B`"));
  EXPECT_TRUE(refuses(parts, "rename_message(card, c); remove_message(c);", "reaches the agent"));
  EXPECT_TRUE(refuses(checkout, "split_message(m, a, b); remove_message(b);", "reaches the agent"));
  EXPECT_TRUE(refuses(parts, relay + "remove_message(x);", "would be left behind"));
  EXPECT_TRUE(refuses(
      parts,
      "add_message({A -> Z : x}, {Z -> A : y(number: number)}, on: card); remove_message(x, y);",
      "`y` cannot get its fields"));
  EXPECT_TRUE(refuses(parts, relay + "remove_message(y, x);", "in which they travel"));
}

TEST(SplitByValue, DecidesTheMeaningsThatDependOnTheField) {
  EXPECT_TRUE(derives(answer, R"(split_by_value(m, .kind, {"yes": y, "no": n});)",
                      R"(role A, B; prop p, q; message
                         A -> B : [!p] y(n: number) means {p, q}; A -> B : [!p] n(n: number) means {p};)",
                      R"(chain A {
                           on snd m to B if .kind == "yes" do snd y to B with { del .kind; };
                           on snd m to B if .kind == "no" do snd n to B with { del .kind; };
                         }
                         chain B {
                           on rcv y do rcv m with { . = vacant(., ["kind"]); .kind = "yes"; };
                           on rcv n do rcv m with { . = vacant(., ["kind"]); .kind = "no"; };
                         })"));
}

TEST(SplitByValue, TakesValuesThatAreNoStrings) {
  Scenario scenario(migration("role A, B; message A -> B : m(ok: bool);",
                              R"(split_by_value(m, .ok, {"true": y, "false": n});)"));
  scenario.send("A m", R"({"ok":false})");
  EXPECT_THAT(scenario.wire(), ElementsAre("n"));
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"ok":false})"));
}

TEST(SplitByValue, Refuses) {
  const auto step = [](std::string_view field, std::string_view table = R"("yes": y, "no": n)") {
    return fmt::format("split_by_value(m, {}, {{{}}});", field, table);
  };
  EXPECT_TRUE(refuses(answer, step(".kind.x"), "at the top of the body"));
  EXPECT_TRUE(refuses(answer, step(".kynd"), "did you mean `kind`?"));
  EXPECT_TRUE(refuses(answer, step(".n"), "list its values"));
  EXPECT_TRUE(refuses(R"(role A, B; message A -> B : m(k?: "yes" | "no");)", step(".k"),
                      "must require `k`"));
  EXPECT_TRUE(refuses(answer, step(".kind", R"("yes": y, "nay": n)"), "is never `nay`"));
  EXPECT_TRUE(refuses(answer, step(".kind", R"("yes": y, "no": y)"), "named twice"));
  EXPECT_TRUE(refuses(R"(role A, B; message A -> B : m(k: "yes" | "no" | "eh");)", step(".k"),
                      "no message stands for"));
  EXPECT_TRUE(refuses(
      R"(role A, B; prop p; message A -> B : m(k: "yes" | "no", b: bool) means {p if .b & .k == "no"};)",
      step(".k"), "depends on more than `k`"));
  EXPECT_TRUE(
      refuses(R"(role A, B; prop p; message A -> B : m(k: "yes" | "no") means {p if .k > 1};)",
              step(".k"), "`>`"));
  EXPECT_THAT(complaints(migration(answer, step(".kind", R"("yes": y)"))),
              HasSubstr("two or more values"));
}

TEST(MergeWithTag, ABareNameFitsEachOldMessage) {
  const Lineage lineage = lineage_of(migration(
      R"(role A, B; prop p, q; message
         A -> B : [!p] a(n: number, s: string) means {p}; A -> B : [p] b(n: string) means {p, q};)",
      R"(merge_with_tag({"x": a, "y": b}, .k, m);)"));
  EXPECT_EQ(to_text(lineage.versions.back().messages.at(0)),
            R"(A -> B : [!p | p] m(k: "x" | "y", n: number | string, s?: string) )"
            R"(means {p, q if .k == "y"})");
}

TEST(MergeWithTag, NeverOverwritesAFieldWithTheTag) {
  Scenario scenario(migration(parts, R"(merge_with_tag({"x": address, "y": card}, .k, m);)"));
  scenario.send("A card", R"({"number":1,"k":null})").send("A card", R"({"number":2})");
  EXPECT_THAT(scenario.dead(), ElementsAre("field-exists"));
  EXPECT_THAT(wire_bodies(scenario), ElementsAre(R"({"number":2,"k":"y"})"));
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"number":2})"));
}

TEST(MergeWithTag, Refuses) {
  const auto step = [](std::string_view second, std::string_view rest = ".k, m") {
    return fmt::format(R"(merge_with_tag({{"x": address, "y": {}}}, {});)", second, rest);
  };
  EXPECT_TRUE(refuses(parts, step("address"), "named twice"));
  EXPECT_TRUE(refuses(parts, step("back"), "is sent by `A`"));
  EXPECT_TRUE(refuses(parts, step("aside"), "goes to `B`"));
  EXPECT_TRUE(refuses(parts, step("card", ".number, m"), "already has a field `number`"));
  EXPECT_TRUE(refuses(parts, step("card", R"(.k, {A -> B : m(k: "x" | "z")})"), "is never `y`"));
  EXPECT_TRUE(refuses(parts,
                      step("card", R"(.k, {A -> B : m(k: "x" | "y") means {p, q if .k == "x"}})"),
                      "means `q`"));
}

TEST(AbsorbMessage, SwallowsItWithoutADeadLetter) {
  Scenario scenario(migration(ping, "absorb_message(ping);"));
  scenario.send("A ping", R"({"id":1})");
  EXPECT_THAT(scenario.wire(), IsEmpty());
  EXPECT_THAT(scenario.dead(), IsEmpty());
  EXPECT_TRUE(refuses(ping, "absorb_message(swear);", "means `CREATE(K)`"));
}

TEST(AbsorbMessage, LeavesNoReactionToAMessageThatNoVersionHas) {
  EXPECT_TRUE(derives("role A, B; message A -> B : m;", "rename_message(m, x); absorb_message(x);",
                      "role A, B;",
                      "chain A { on snd m to B do snd x to B; on snd x to B do absorb; }"));
}

TEST(AnswerLocally, AnswersWithNothingOnTheWire) {
  Scenario scenario(migration(ping, "answer_locally(ping, pong, body: {id: .id, up: true});"));
  scenario.send("A ping", R"({"id":1})").send("B pong", R"({"id":2,"up":false})");
  EXPECT_THAT(scenario.wire(), IsEmpty());
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"id":1,"up":true})"));
  EXPECT_THAT(scenario.dead(), IsEmpty());
}

TEST(AnswerLocally, CanKeepTheReply) {
  Scenario scenario(
      migration(ping, "answer_locally(ping, pong, body: {id: 0, up: true}, keep: true);"));
  EXPECT_THAT(scenario.send("B pong", R"({"id":2,"up":false})").wire(), ElementsAre("pong"));
}

TEST(AnswerLocally, Refuses) {
  EXPECT_TRUE(refuses(ping, "answer_locally(ping, swear);", "is no reply"));
  EXPECT_TRUE(refuses(ping, "answer_locally(ping, waive);", "means `RELEASE(K)`"));
  EXPECT_TRUE(
      refuses(ping, "answer_locally(swear, pong, body: {id: 1, up: true});", "means `CREATE(K)`"));
  EXPECT_TRUE(refuses(ping, "answer_locally(ping, pong);", "`.up` is not declared"));
  EXPECT_TRUE(refuses(ping, "answer_locally(ping, pong, body: {id: 1});", "requires `up`"));
}

std::string asking(std::string_view request, std::string_view more = "") {
  return fmt::format(R"(role A, B; prop p, q; commitment K = C(A, B, true, q);
      message A -> B : {}; B -> A : pong(id: number, up: bool); {})",
                     request, more);
}

TEST(AnswerOnTimeout, RefusesARequestThatCanBeRepeated) {
  const std::string step = "answer_on_timeout(ping, pong, after: 1s, body: {id: 0, up: false});";
  for (const std::string& protocol :
       {asking("ping"), asking("ping means {p}"), asking("[!p] ping means {q}"),
        asking("[!p | q] ping means {p}"), asking("[!p] ping(b: bool) means {p if .b}"),
        asking("[!p] ping means {p}", "B -> A : again means {CLR(p)};"),
        asking("[!p] ping means {p}", "B -> A : again(b: bool) means {CLR(p) if .b};")}) {
    EXPECT_TRUE(refuses(protocol, step, "can be sent again")) << protocol;
  }
  for (const char* once : {"[q & !p] ping means {p}", "[!CREATE(K)] ping means {CREATE(K)}"}) {
    EXPECT_EQ(complaints(migration(asking(once), step)), "") << once;
  }
}

TEST(AnswerOnTimeout, AnswersOnlyForASilentPartner) {
  const std::string once = asking("[!p] ping(id: number) means {p}");
  const std::string step = "answer_on_timeout(ping, pong, after: 30s, body: {id: .id, up: false});";
  Scenario scenario(migration(once, step));
  scenario.send("A ping", R"({"id":1})").send("A ping", R"({"id":2})", "c2");
  scenario.send("B pong", R"({"id":1,"up":true})").simulator().wait(31s);
  EXPECT_THAT(scenario.bodies(), ElementsAre(R"({"id":1})", R"({"id":2})", R"({"id":1,"up":true})",
                                             R"({"id":2,"up":false})"));
  scenario.send("B pong", R"({"id":2,"up":true})", "c2");
  EXPECT_EQ(scenario.bodies().size(), 4);
  EXPECT_THAT(scenario.dead(), IsEmpty());
  EXPECT_TRUE(refuses(once, step + step, "already has a timeout"));
  EXPECT_TRUE(refuses(ping, "answer_on_timeout(ping, swear, after: 1s);", "is no reply"));
}

TEST(AddProcedure, CallsBeforeTheMessageGoesOn) {
  EXPECT_TRUE(derives("role A, B; message A -> B : m;",
                      "add_procedure(A, m, uuid(), into: .id); add_procedure(B, m, log(.id));",
                      "role A, B; message A -> B : m;",
                      R"(chain A { on snd m to B do snd m to B with { .id = uuid(); }; }
                         chain B { on rcv m do { call log(.id); rcv m; } })"));
}

TEST(AddProcedure, Refuses) {
  EXPECT_TRUE(refuses(parts, "add_procedure(Z, card, uuid());", "neither sends nor receives"));
  EXPECT_THAT(complaints(migration(parts, "add_procedure(A, card, 1);")),
              HasSubstr("expected a call"));
  EXPECT_THAT(complaints(migration(parts, "add_procedure(A, card, uuid(), into: id);")),
              HasSubstr("did you mean `.id`?"));
}

TEST(DeleteProcedure, ReachesIntoAnEarlierMigration) {
  Scenario scenario(
      migration(parts,
                "add_procedure(A, address, upper(.street), into: .street); "
                "add_procedure(A, address, length(.street), into: .n); map_role(A, Y);") +
      "migration Back from New to Last { delete_procedure(Y, address, upper); }");
  EXPECT_THAT(scenario.send("Y address", R"({"street":"ab"})").bodies(),
              ElementsAre(R"({"street":"ab","n":2})"));
  EXPECT_TRUE(refuses(parts, "add_procedure(A, card, uuid()); delete_procedure(A, card, log);",
                      "does not call `log`"));
}

TEST(AddReaction, PushesWhatIsWritten) {
  EXPECT_TRUE(derives(
      "role A, B; message A -> B : m;", R"(add_reaction(B, {on rcv m if .n > 1 do error "no";});)",
      "role A, B; message A -> B : m;", R"(chain B { on rcv m if .n > 1 do error "no"; })"));
}

TEST(AddReaction, Refuses) {
  EXPECT_TRUE(refuses(parts, "add_reaction(A, {on snd crad do {}});", "did you mean `card`?"));
  EXPECT_TRUE(
      refuses(parts, "add_reaction(A, {on snd card do rcv card;});", "does not receive `card`"));
  EXPECT_TRUE(refuses(parts, "add_reaction(A, {on snd card to Z do {}});", "goes to `B`, not `Z`"));
  EXPECT_TRUE(refuses(parts, "add_reaction(A, {kill snd card;});", "is no reaction"));
  EXPECT_TRUE(refuses(parts, "add_reaction(A, {agent on snd card do {}});", "is the chain's"));
  EXPECT_THAT(complaints(migration(parts, "add_reaction(A, card);")),
              HasSubstr("expected a reaction"));
}

}  // namespace
}  // namespace reparley::testing
