// What must not end unnoticed when a middleman or a relay is removed.

#include <gmock/gmock.h>

#include "refactorings/harness.hpp"
#include "testing/scenario.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view payment =
    R"(role A, B; message A -> B : pay(amount: number, kind: "x" | "y");)";

/// `steps` stand between the middleman's coming and its going.
std::string there_and_back(const std::string& steps, bool retire) {
  return "procedure debit(amount); add_role(M); add_middleman(pay, h1, h2);" + steps +
         "remove_middleman(h1, h2, direct" + (retire ? ", retire: true);" : ");");
}

Words what_arrives(const std::string& steps) {
  return Scenario(migration(payment, steps)).send("A pay", R"({"amount":5,"kind":"x"})").bodies();
}

TEST(RemoveMiddleman, NeverDropsAnEdit) {
  for (const std::string edit :
       {"convert_field(h1, .amount, forward: .amount * 100, back: .amount / 100);",
        "convert_field(h2, .amount, forward: .amount * 100, back: .amount / 100);",
        "convert_field([h1, h2], .amount, forward: .amount * 100, back: .amount / 100);",
        "add_field(h1, .note, value: 1);", "close_object(h2);",
        "add_procedure(M, h1, debit(.amount), into: .receipt);",
        "rename_field(h1, .p, .q); rename_field(h2, .p, .r);",
        R"(map_values(h1, .kind, {"x": 1, "y": 2}); map_values(h2, .kind, {"x": 2, "y": 1});)",
        "add_reaction(M, {on snd h2 if .amount > 9 do snd h2 with { .amount = 9; }});",
        "add_reaction(M, {on snd h2 do snd h2 for x in .items});",
        R"(add_reaction(M, {on timeout t do rcv h1 with { .amount = 0; }},
                           {on rcv h1 do start t after 1s});)"}) {
    for (const bool retire : {false, true}) {
      const std::string_view protocol =
          edit.starts_with("rename") ? "role A, B; message A -> B : pay;" : payment;
      EXPECT_TRUE(refuses(protocol, there_and_back(edit, retire), "another body would arrive"))
          << edit;
    }
  }
}

TEST(RemoveMiddleman, SeesAnEditOfAnEarlierMigrationAndOneAroundAnAgent) {
  for (const std::string hop : {"h1", "h2"}) {
    EXPECT_THAT(
        complaints(
            migration("role A, M, B; message A -> M : h1(n: number); M -> B : h2(n: number);",
                      "convert_field(" + hop + ", .n, forward: -.n, back: -.n); map_role(M, Z);") +
            "migration N from New to Last { remove_middleman(h1, h2, m, retire: true); }"),
        HasSubstr("the chain of `Z` edits `.n`"));
  }
}

TEST(RemoveMiddleman, AllowsEditsThatAreUndoneBeforeTheNextHop) {
  for (const std::string edits :
       {"rename_field([h1, h2], .amount, .sum);",
        "rename_field(h1, .amount, .sum); rename_field(h1, .sum, .amount);",
        "wrap_field([h1, h2], .amount, v); scalar_to_list([h1, h2], .amount);",
        R"(map_values([h1, h2], .kind, {"y": 2, "x": 1});)"}) {
    EXPECT_THAT(what_arrives(there_and_back(edits, false)),
                ElementsAre(R"({"amount":5,"kind":"x"})"))
        << edits;
  }
}

TEST(RemoveMiddleman, EndsOtherDutiesOnlyWhenTold) {
  for (const auto& [duty, words] : std::vector<std::pair<std::string, std::string>>{
           {"add_procedure(M, h1, debit(.amount));", "calls `debit`"},
           {"add_procedure(M, h2, log(.amount));", "calls `log`"},
           {"add_reaction(M, {on rcv h1 do keep held});", "keeps messages"},
           {"add_reaction(M, {on rcv h1 do { set last = .amount; rcv h1; }});", "stores a value"},
           {"add_reaction(M, {on timeout t do rcv h1}, {on rcv h1 do start t after 1s});", "timer"},
           {R"(add_reaction(M, {on rcv h1 if .amount > 1 do error "no"});)", "can fail"},
           {"add_reaction(M, {on rcv h1 if .amount > 1 do absorb});", "tests a condition"},
           {"add_reaction(M, {on rcv h1 do absorb});", "holds `h2` back"}}) {
    EXPECT_TRUE(refuses(payment, there_and_back(duty, false), words)) << duty;
    EXPECT_THAT(what_arrives(there_and_back(duty, true)), ElementsAre(R"({"amount":5,"kind":"x"})"))
        << duty;
  }
}

TEST(RemoveMessage, NeverEndsWhatMattersBeyondTheRelay) {
  const auto around = [](const std::string& steps) {
    return "procedure debit(amount); add_message({A -> B : x}, {B -> A : y}, on: pay);" + steps +
           "remove_message(x, y);";
  };
  const std::string remember = "add_reaction(B, {on rcv x do { set seen = .amount; rcv x; }});";
  const std::string call_at_end = "add_procedure(A, y, debit(.amount));";
  EXPECT_TRUE(refuses(payment, around("add_procedure(B, x, debit(.amount));"), "calls `debit`"));
  EXPECT_TRUE(
      refuses(payment, around("add_procedure(B, y, debit(1), into: .r);"), "calls `debit`"));
  EXPECT_TRUE(refuses(
      payment, around(remember + "add_reaction(B, {on rcv pay do rcv pay with { .s = seen; }});"),
      "stores `seen` for other messages"));
  EXPECT_TRUE(refuses(payment, around(R"(add_reaction(B, {on rcv x do { put t[1] = 2; rcv x; }},
                                           {on rcv pay if lookup("t", 1) == 2 do absorb});)"),
                      "stores `t`"));
  EXPECT_TRUE(refuses(payment,
                      around(call_at_end + "convert_field(y, .amount, forward: 1, back: 2);"),
                      "with another body"));
  EXPECT_EQ(complaints(migration(payment, around(remember + call_at_end))), "");
}

}  // namespace
}  // namespace reparley::testing
