#include <gmock/gmock.h>

#include "refactorings/harness.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"

namespace reparley::testing {
namespace {

constexpr std::string_view sale = R"(
    role A, B; prop p, q;
    message A -> B : [!q] m(n: number) means {p, q};)";

TEST(AddRole, AddsARoleAndNoInterceptor) {
  EXPECT_TRUE(derives("role A;", "add_role(B);", "role A, B;", ""));
  EXPECT_TRUE(refuses("role A;", "add_role(A);", "already a role `A`"));
}

TEST(MapRole, RenamesTheRoleEverywhere) {
  EXPECT_TRUE(derives("role A, B; prop p; commitment K = C(A, B, true, p); message A -> B : m;",
                      "rename_message(m, n); map_role(B, Z);",
                      "role A, Z; prop p; commitment K = C(A, Z, true, p); message A -> Z : n;",
                      "chain A { on snd m to Z do snd n to Z; } chain Z { on rcv n do rcv m; }"));
}

TEST(MapRole, LeavesAnOldAgentItsOldNamesEvenAfterASwap) {
  Scenario scenario(migration(sale, "map_role(A, T); map_role(B, A); map_role(T, B);"));
  const auto& seen = scenario.send("B m", R"({"n":1})").happenings();
  const auto sender = [&](const Happening& each) {
    return scenario.program().role_name(each.from, each.version);
  };
  ASSERT_EQ(seen.size(), 3);
  EXPECT_EQ(sender(seen[1]), "B");
  EXPECT_EQ(sender(seen[2]), "A");
}

TEST(MapRole, Refuses) {
  EXPECT_TRUE(refuses("role Payer;", "map_role(Payr, Z);", "did you mean `Payer`?"));
  EXPECT_TRUE(refuses(sale, "map_role(A, B);", "already a role `B`"));
  EXPECT_TRUE(refuses("role A, B;", "remove_role(B); map_role(A, B);", "has removed"));
}

TEST(RemoveRole, RemovesAnIdleRole) {
  EXPECT_TRUE(derives("role A, B;", "remove_role(A);", "role B;", ""));
}

TEST(RemoveRole, Refuses) {
  const auto* owing = "role A, B; commitment K = C(A, B, true, false);";
  EXPECT_TRUE(refuses(sale, "remove_role(Z);", "no role `Z`"));
  EXPECT_TRUE(refuses(sale, "remove_role(A);", "still sends `m`"));
  EXPECT_TRUE(refuses(sale, "remove_role(B);", "still receives `m`"));
  EXPECT_TRUE(refuses(owing, "remove_role(A);", "debtor of `K`"));
  EXPECT_TRUE(refuses(owing, "remove_role(B);", "creditor of `K`"));
}

TEST(RenameMessage, ABareNameInheritsEverything) {
  EXPECT_TRUE(
      derives(sale, R"(rename_message(m, "order/new");)",
              R"(role A, B; prop p, q; message A -> B : [!q] "order/new"(n: number) means {p, q};)",
              R"(chain A { on snd m to B do snd "order/new" to B; }
                         chain B { on rcv "order/new" do rcv m; })"));
}

TEST(RenameMessage, TwoMessagesCanSwapNames) {
  Scenario scenario(migration("role A, B; message A -> B : x; A -> B : y;",
                              "rename_message(x, t); rename_message(y, x); rename_message(t, y);"));
  scenario.send("A x").send("A y");
  EXPECT_EQ(scenario.wire(), (Words{"y", "x"}));
  EXPECT_EQ(scenario.delivered(), (Words{"x", "y"}));
}

TEST(RenameMessage, Refuses) {
  const auto* two = "role A, B, C; message A -> B : payment; A -> B : other;";
  EXPECT_TRUE(refuses(two, "rename_message(paymnet, n);", "did you mean `payment`?"));
  EXPECT_TRUE(refuses(two, "rename_message(payment, other);", "already a message `other`"));
  EXPECT_TRUE(
      refuses(two, "rename_message(other, n); rename_message(other, k);", "has replaced it"));
  EXPECT_TRUE(refuses(two, "rename_message(other, {C -> B : n});", "`n` is sent by `C`"));
  EXPECT_TRUE(refuses(two, "rename_message(other, {A -> C : n});", "`n` goes to `C`"));
  EXPECT_TRUE(refuses(two, "rename_message(other, {A -> B : [z] n});", "no proposition `z`"));
  EXPECT_TRUE(refuses(sale, "rename_message(m, {A -> B : n means {p}});", "`m` means `q`"));
  EXPECT_TRUE(refuses(sale, "rename_message(m, {A -> B : k(n: string) means {p, q}});",
                      "`.n` is `number`"));
}

TEST(AddMessage, ARelayThatReturnsHoldsInitUntilThen) {
  EXPECT_TRUE(derives("role A, B;", "add_message({A -> B : hi}, {B -> A : ho}, on: INIT);",
                      "role A, B; message A -> B : hi; B -> A : ho;",
                      R"(chain A { on rcv ho do rcv init; on rcv init do snd hi to B; }
                         chain B { on rcv hi do snd ho to A; })"));
}

TEST(AddMessage, ARelayThatGoesElsewherePassesInitOnAtOnce) {
  EXPECT_TRUE(derives(
      "role A, B;", "add_message({A -> B : hi}, on: init);", "role A, B; message A -> B : hi;",
      "chain A { on rcv init do { snd hi to B; rcv init; } } chain B { on rcv hi do {} }"));
}

TEST(AddMessage, StartsWhenTheCueHasPassedEitherEnd) {
  Scenario scenario(migration(sale, R"(add_role(Log);
      add_message({A -> Log : [p] sent(n: number)}, on: m);
      add_message({B -> Log : [p] got}, {Log -> A : receipt}, on: m);)"));
  scenario.send("A m", R"({"n":1})");
  EXPECT_EQ(scenario.wire(), (Words{"m", "sent", "got", "receipt"}));
  EXPECT_EQ(scenario.delivered(), Words{"m"});
  EXPECT_EQ(scenario.dead(), Words{});
}

TEST(AddMessage, Refuses) {
  EXPECT_TRUE(refuses(sale, "add_message(hi, on: init);", "who sends `hi`"));
  EXPECT_TRUE(refuses(sale, "add_message({A -> B : m}, on: init);", "already a message"));
  EXPECT_TRUE(refuses(sale, "add_message({A -> Z : hi}, on: init);", "add_role(Z)"));
  EXPECT_TRUE(
      refuses(sale, "add_message({A -> B : hi}, {A -> B : ho}, on: init);", "the next message"));
  EXPECT_TRUE(refuses(sale, "add_message({A -> B : hi}, {B -> A : hi}, on: init);", "named twice"));
  EXPECT_TRUE(refuses(sale, "add_message({A -> B : hi}, on: z);", "no message `z`"));
  EXPECT_TRUE(
      refuses(sale, "add_role(C); add_message({C -> B : hi}, on: m);", "neither sends nor"));
  EXPECT_TRUE(
      refuses(sale, "add_message({A -> B : hi(n: number)}, on: init);", "`.n` is not declared"));
  EXPECT_TRUE(
      refuses(sale, "add_message({A -> B : hi(k: number)}, on: m);", "`.k` is not declared"));
}

TEST(AddMiddleman, BareHopsInheritWhatTheyCan) {
  const auto* after = R"(role A, B, M; prop p, q;
      message A -> M : [!q] in(n: number) means {p, q}; M -> B : out(n: number);)";
  const auto* chains = R"(chain A { on snd m to B do snd in to M; } chain B { on rcv out do rcv m; }
                          chain M { on rcv in do snd out to B; })";
  EXPECT_TRUE(derives(sale, "add_role(M); add_middleman(m, in, out);", after, chains));
  EXPECT_TRUE(derives(sale, "add_role(M); add_middleman(m, in, out, via: M);", after, chains));
  EXPECT_TRUE(derives(sale, "add_role(M); add_middleman(m, in, {M -> B : out(n: number)});", after,
                      chains));
}

TEST(AddMiddleman, CarriesTheBodyWholeThroughAnyNumberOfHops) {
  const auto* body = R"({"n":19.90, "lines":[],"opts":{},"_meta":{"trace":"t1"}})";
  Scenario scenario(migration(
      sale, "add_role(X); add_role(Y); add_middleman(m, h1, h2, h3, h4, h5, via: [X, B, A, Y]);"));
  EXPECT_EQ(scenario.send("A m", body).bodies(), Words{body});
  EXPECT_EQ(scenario.wire().size(), 5);
}

TEST(AddMiddleman, Refuses) {
  const auto refused = [](const std::string& hops, std::string_view words) {
    return refuses(sale, "add_role(X); add_role(Y); add_middleman(" + hops + ");", words);
  };
  EXPECT_TRUE(refused("z, i, o", "no message `z`"));
  EXPECT_TRUE(refused("m, m, o, via: X", "already a message `m`"));
  EXPECT_TRUE(refused("m, i, i, via: X", "named twice"));
  EXPECT_TRUE(refused("m, i, o", "who receives `i`"));
  EXPECT_TRUE(refused("m, i, o, via: Z", "no role `Z`"));
  EXPECT_TRUE(refused("m, i, o, via: A", "to itself"));
  EXPECT_TRUE(refused("m, i, o, via: [X, Y]", "`via:` names 2"));
  EXPECT_TRUE(refused("m, {A -> X : i}, o, via: Y", "`via:` names `Y`"));
  EXPECT_TRUE(refused("m, {A -> Z : i}, o", "add_role(Z)"));
  EXPECT_TRUE(refused("m, {Y -> X : i}, o", "`i` is sent by `Y`"));
  EXPECT_TRUE(refused("m, i, {X -> Y : o}", "`o` goes to `Y`"));
  EXPECT_TRUE(refused("m, {A -> X : i}, {Y -> B : o}", "the next message"));
  EXPECT_TRUE(refused("m, {A -> X : i means {p}}, {X -> B : o}", "`m` means `q`"));
  EXPECT_TRUE(refused("m, i, {X -> B : o(fee: number)}", "`.fee` is not declared"));
}

}  // namespace
}  // namespace reparley::testing
