#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "chain_runtime/host/rig.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Frames = std::vector<std::string>;

TEST(Link, CarriesAPaymentInWhateverOrderThePartiesStart) {
  std::array<std::string, 3> order{"alice", "bank", "bob"};
  do {
    Rig rig(pay_via_check());
    rig.agent("alice").unread = {numbered("promiseMsg", "c1", 1), numbered("payMsg", "c1", 2)};
    for (const std::string& party : order) {
      ASSERT_TRUE(rig.start(party));
      rig.settle();
    }
    EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 1", "payMsg c1 2"));
    EXPECT_EQ(rig.log(), "");
  } while (std::ranges::next_permutation(order).found);
}

TEST(Link, DeliversOnceWhenAcknowledgementsAreLost) {
  Rig rig(pay());
  rig.start_all();
  int copies = 0;
  rig.set_network([&](const LinkFrame& frame) {
    copies += static_cast<int>(frame.parcels.size());
    return frame.from == "bob" ? Frames{} : Frames{encode(frame)};
  });
  rig.send("alice", message("promiseMsg", "c1"));
  rig.wait(1min);
  rig.set_network({});
  EXPECT_EQ(copies, 2);
  EXPECT_THAT(rig.query("alice", "SELECT seq FROM outbox"), ElementsAre("1"));
  rig.wait(1min);
  EXPECT_THAT(rig.query("alice", "SELECT seq FROM outbox"), IsEmpty());
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 {}"));
}

/// Loses, repeats and delays frames.
Rig::Network unreliable(std::mt19937& chance) {
  return [&chance, late = std::map<std::string, Frames>()](const LinkFrame& frame) mutable {
    Frames& held = late[frame.to];
    switch (chance() % 6) {
      case 0: return Frames{};
      case 1: return Frames(2, encode(frame));
      case 2: held.push_back(encode(frame)); return Frames{};
      case 3: held.insert(held.begin(), encode(frame)); return std::exchange(held, {});
      default: return Frames{encode(frame)};
    }
  };
}

TEST(Link, LosesAndDoublesNothingThroughFaultsAndCrashes) {
  const std::array<std::string, 3> parties{"alice", "bank", "bob"};
  for (unsigned seed = 1; seed <= 5; ++seed) {
    std::mt19937 chance(seed);
    Rig rig(pay_via_check());
    rig.set_network(unreliable(chance));
    rig.start_all();
    rig.send("alice", numbered("promiseMsg", "c1", 1));
    Frames expected{"promiseMsg c1 1"};
    for (int seq = 2; seq <= 25; ++seq) {
      rig.agent("alice").unread.push_back(numbered("payMsg", "c1", seq));
      expected.push_back(fmt::format("payMsg c1 {}", seq));
      for (int turn = 0; turn < 4; ++turn) ASSERT_TRUE(rig.turn(parties.at(chance() % 3)));
      const std::string& victim = parties.at(chance() % 3);
      rig.crash(victim);
      ASSERT_TRUE(rig.start(victim));
    }
    for (int round = 0; round < 50; ++round) rig.wait(1min);
    EXPECT_EQ(rig.news("bob"), expected) << "seed " << seed;
    EXPECT_EQ(rig.log(), "") << "seed " << seed;
  }
}

/// Alice has promised in c1 and then in c2, and there is a copy of each state from between the two.
class RestoredState : public ::testing::Test {
 protected:
  RestoredState() {
    promise("c1", ".old");
    promise("c2", ".latest");
    rig.frames("bob");
  }

  void promise(const std::string& conversation, const std::string& suffix) {
    rig.start_all();
    rig.send("alice", message("promiseMsg", conversation));
    rig.crash_all();
    for (const auto* party : {"alice", "bob"})
      fs::copy(rig.store_of(party), rig.store_of(party) + suffix);
  }

  void restore(const std::string& party, const std::string& suffix) {
    rig.crash(party);
    fs::copy(rig.store_of(party) + suffix, rig.store_of(party),
             fs::copy_options::overwrite_existing);
  }

  /// A further promise waits while bob is on the wrong state, and arrives once he is not.
  void expect_halt_until_bob_is_restored(const std::string& code) {
    rig.start_all();
    rig.send("alice", message("promiseMsg", "c3"));
    rig.wait(1min);
    EXPECT_THAT(rig.news("bob"), IsEmpty());
    EXPECT_THAT(rig.log(), AllOf(HasSubstr("alice: error[" + code), HasSubstr("bob: error[" + code),
                                 HasSubstr(": `bob` has an")));
    restore("bob", ".latest");
    rig.start_all();
    EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c3 {}"));
    EXPECT_THAT(rig.log(), HasSubstr("alice: the link with `bob` runs again"));
  }

  Rig rig{pay()};
};

TEST_F(RestoredState, HaltsTheLinkOfAReplacedReceiver) {
  fs::remove(rig.store_of("bob"));
  expect_halt_until_bob_is_restored("store-replaced");
}

TEST_F(RestoredState, HaltsTheLinkOfARolledBackReceiver) {
  restore("bob", ".old");
  expect_halt_until_bob_is_restored("store-rolled-back");
}

TEST_F(RestoredState, HaltsARolledBackSenderThatHasUsedItsNumbersAgain) {
  restore("alice", ".old");
  ASSERT_TRUE(rig.start("alice"));
  rig.send("alice", message("promiseMsg", "c3"));
  rig.send("alice", message("promiseMsg", "c4"));
  rig.start_all();
  rig.wait(1min);
  EXPECT_THAT(rig.log(), HasSubstr("`alice` has an older copy of its state file"));
  EXPECT_THAT(rig.news("bob"), IsEmpty());
  EXPECT_THAT(rig.query("alice", "SELECT seq FROM outbox"), ElementsAre("2", "3"));
}

TEST(Link, HaltsAtWhatItCannotTakeAndLosesNothing) {
  const std::vector<std::array<std::string, 3>> changes{
      {R"("format":1)", R"("format":2)", "unknown-format"},
      {R"("digest":")", R"("digest":"0)", "unknown-version"},
      {R"("version":"Pay")", R"("version":"Barter")", "unknown-version"},
      {R"("engagement":"main")", R"("engagement":"third")", "unknown-engagement"},
      {R"("engagement":"main")", R"("engagement":"other")", "wrong-sender"}};
  for (const auto& [before, after, code] : changes) {
    Rig rig(pay(), {.two_payers = true});
    rig.start_all();
    rig.set_network([&](const LinkFrame& frame) {
      std::string bytes = encode(frame);
      if (!frame.parcels.empty()) bytes.replace(bytes.find(before), before.size(), after);
      return Frames{bytes};
    });
    rig.send("alice", message("promiseMsg", "c1"));
    rig.send("alice", message("payMsg", "c1"));
    EXPECT_THAT(rig.news("bob"), IsEmpty());
    EXPECT_THAT(rig.log(),
                HasSubstr("bob: error[" + code + "]: `bob` has halted the link with `alice`"));
    rig.set_network({});
    rig.wait(1min);
    EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 {}", "payMsg c1 {}")) << code;
  }
}

TEST(Link, PassesOverFramesThatAreNotItsOwn) {
  Rig rig(pay());
  rig.set_network([](const LinkFrame& frame) {
    return Frames{"\xFF", encode({.from = "mallory", .to = frame.to}), encode(frame)};
  });
  rig.start_all();
  rig.send("alice", message("promiseMsg", "c1"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 {}"));
  EXPECT_THAT(rig.log(),
              AllOf(HasSubstr("it is from `mallory` to `bob`"), Not(HasSubstr("halted"))));
}

}  // namespace
}  // namespace reparley::testing
