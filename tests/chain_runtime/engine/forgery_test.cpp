#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "lone_chain.hpp"
#include "testing/scenario.hpp"

namespace reparley::testing {
namespace {

constexpr std::string_view trade = R"(
    protocol Trade {
      role A, B;
      prop promised, asked, open, busy, rush;
      commitment Cpay = C(A, B, asked, promised);
      message
        A -> B : promise means {promised, CREATE(Cpay)};
        A -> B : [promised] pay;
        B -> A : ask means {asked};
        B -> A : opening means {open};
        B -> A : [open & !(rush | busy)] order means {busy};
        B -> A : [busy] done(fast: bool) means {CLR(busy), rush if .fast};
    })";

FactId proposition(const Program& program, std::string_view name) {
  return std::ranges::find(program.version(0).propositions, name, &PropositionRule::name)->fact;
}

class Forgery : public ::testing::Test {
 protected:
  /// Each mention of a proposition counts one change.
  Envelope claiming(std::string_view type, const Words& changes) const {
    Envelope envelope{.message = program->find_message(0, type),
                      .payload = {*Json::parse(R"({"fast":false})")}};
    for (const std::string& name : changes) {
      const FactId fact = proposition(*program, name);
      envelope.facts.raise(fact, envelope.facts.count(fact) + 1);
    }
    return envelope;
  }

  std::string verdict(std::string_view type, const Words& changes) {
    return verdict_on(a.handle(claiming(type, changes)));
  }

  std::unique_ptr<const Program> program = program_of(trade);
  LoneChain a{*program, "A", 0};
};

TEST_F(Forgery, NobodyTellsAChainWhatItHasSaid) {
  EXPECT_EQ(verdict("ask", {"asked", "promised"}),
            "forged-fact: the facts that came with `ask` count a change to `promised` that only "
            "`A` can make, and it has not");
  EXPECT_EQ(a.conversation, ConversationState{});
  EXPECT_EQ(a.send("pay").error().error.code, "guard-violated");

  ASSERT_TRUE(a.send("promise"));
  EXPECT_EQ(verdict("ask", {"asked", "promised"}), "passed");
  EXPECT_EQ(verdict("ask", {"asked"}), "passed");
  EXPECT_THAT(verdict("ask", {"asked", "promised", "promised"}),
              ::testing::StartsWith("forged-fact"));
}

TEST_F(Forgery, NorThatItHasCommittedItself) {
  Envelope envelope = claiming("ask", {"asked"});
  envelope.facts.make(program->version(0).commitments[0].fact(Milestone::created), true);
  EXPECT_THAT(verdict_on(a.handle(envelope)), ::testing::HasSubstr("`Cpay` being created"));
}

TEST_F(Forgery, AMessageCannotDenyItsOwnMeaning) {
  EXPECT_EQ(verdict("ask", {}),
            "forged-fact: the facts that came with `ask` deny what it means for `asked`");
  EXPECT_THAT(verdict("done", {"busy"}), ::testing::HasSubstr("deny what it means for `busy`"));
  EXPECT_EQ(verdict("done", {"busy", "busy"}), "passed");
}

TEST_F(Forgery, NorItsGuardWhereItHasNotChangedTheFacts) {
  const std::string refusal =
      "forged-fact: the facts that came with `order` contradict its guard [open & !(rush | busy)]";
  EXPECT_EQ(verdict("order", {"busy"}), refusal);
  EXPECT_EQ(verdict("order", {"busy", "open", "rush"}), refusal);
  EXPECT_EQ(verdict("order", {"busy", "open"}), "passed");
}

TEST(HonestClaims, PassHoweverMessagesCross) {
  const auto program = program_of(R"(protocol P { role A, B; prop p, q, r;
      message A -> B : [!p] a1 means {p}; A -> B : [p | q] a2 means {CLR(p), r};
              A -> B : [!(q & r)] a3 means {CLR(r)};
              B -> A : [!q | r] b1 means {q, CLR(r)}; B -> A : [q & !p] b2 means {CLR(q)}; })");
  std::mt19937 random(1);
  std::array chains{LoneChain(*program, "A", 0), LoneChain(*program, "B", 0)};
  std::array<std::vector<Envelope>, 2> inboxes;
  int arrivals = 0;
  for (int move = 0; move < 3000; ++move) {
    const std::size_t who = random() % 2;
    std::vector<Envelope>& inbox = inboxes[who];
    if (!inbox.empty() && random() % 3 > 0) {
      ASSERT_EQ(verdict_on(chains[who].handle(inbox.front())), "passed");
      inbox.erase(inbox.begin());
      ++arrivals;
    } else if (auto sent = chains[who].send(fmt::format("{}{}", "ab"[who], 1 + random() % 3))) {
      inboxes[1 - who].push_back(sent->sends.at(0));
    }
  }
  EXPECT_GT(arrivals, 300);
}

/// B's chain makes up A's `promise`, after `trigger`.
std::string making_up_on(std::string_view trigger, std::string_view then) {
  constexpr std::string_view body = R"({ role A, B; prop promised;
      message A -> B : promise means {promised}; B -> A : hello; B -> A : [promised] ask;
              A -> B : [promised] pay; })";
  return fmt::format(
      "protocol P {0} protocol Q {0} migration M from P to Q {{"
      "  chain B {{ on {1} do {{ rcv promise; {2} }} }} }}",
      body, trigger, then);
}

void expect_lowered(LoneChain& a, LoneChain& b) {
  const FactId promised = proposition(a.engine.program(), "promised");
  const auto sent = b.send("hello");
  ASSERT_TRUE(sent->sends.at(0).facts.holds(promised));
  const auto received = a.handle(sent->sends[0]);
  ASSERT_EQ(verdict_on(received), "passed");
  EXPECT_FALSE(received->deliveries.at(0).facts.holds(promised));
  EXPECT_EQ(a.send("pay").error().error.code, "guard-violated");
}

TEST(HonestClaims, OfAnOlderVersionAreOnlyLowered) {
  const auto program = program_of(making_up_on("snd hello", "snd hello;"));
  LoneChain a(*program, "A", 1);
  LoneChain b(*program, "B", 1);
  expect_lowered(a, b);
}

TEST(HonestClaims, ThatALaterVersionsSetUpHasLeftAreOnlyLowered) {
  const auto program = program_of(making_up_on("rcv init", "rcv init;"));
  LoneChain a(*program, "A", 0);
  LoneChain b(*program, "B", 0);
  expect_lowered(a, b);
  EXPECT_EQ(verdict_on(a.handle(b.send("ask")->sends.at(0))), "passed");
}

}  // namespace
}  // namespace reparley::testing
