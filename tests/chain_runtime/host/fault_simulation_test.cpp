// Real parties on real state files, under every fault at once. Time, chance, the network and the
// agents are played, so a seed always gives the same run. `REPARLEY_SEEDS` asks for more runs.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <random>

#include "chain_runtime/host/full_disk.hpp"
#include "chain_runtime/host/rig.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using Dice = std::mt19937;

bool one_in(Dice& dice, unsigned times) { return dice() % times == 0; }

std::uint64_t number_in(const Json& frame, std::string_view key) {
  return frame.find(key).value_or(Json()).as_integer().value_or(0);
}

/// Promises and pays in one conversation after another, and sends again what has no `ack`.
class PayingAgent {
 public:
  static constexpr int payments = 30;

  PayingAgent(Rig& rig, std::string name) : rig_(rig), name_(std::move(name)) {}

  void act(Dice& dice, bool frames_get_lost) {
    for (const std::string& text : rig_.frames(name_)) {
      const Json frame = *Json::parse(text);
      EXPECT_FALSE(frame.find("error")) << text;
      if (!frames_get_lost || !one_in(dice, 3))
        stored_ = std::max(stored_, number_in(frame, "ack"));
    }
    if (one_in(dice, 4)) sent_ = stored_;
    sent_ = std::max(sent_, stored_);
    for (auto count = dice() % 4; count > 0 && sent_ < total; --count) {
      const int seq = static_cast<int>(++sent_);
      if (frames_get_lost && one_in(dice, 8)) continue;
      rig_.agent(name_).unread.push_back(
          numbered(seq % 2 == 1 ? "promiseMsg" : "payMsg", fmt::format("c{}", (seq + 1) / 2), seq));
    }
  }

  bool is_done() const { return stored_ == total; }

 private:
  static constexpr std::uint64_t total = std::uint64_t{2} * payments;

  Rig& rig_;
  std::string name_;
  std::uint64_t sent_ = 0;
  std::uint64_t stored_ = 0;
};

/// Handles each delivery once, as the manual tells an agent to.
class ReceivingAgent {
 public:
  explicit ReceivingAgent(Rig& rig) : rig_(rig) {}

  void act(Dice& dice, bool frames_get_lost) {
    for (const std::string& text : rig_.frames("bob")) {
      const Json frame = *Json::parse(text);
      if (frames_get_lost && one_in(dice, 8)) continue;
      if (number_in(frame, "seq") == handled_ + 1) handle(frame);
    }
    if (!frames_get_lost || !one_in(dice, 3))
      rig_.agent("bob").unread.push_back(fmt::format(R"({{"ack":{}}})", handled_));
  }

  std::uint64_t handled() const { return handled_; }

  /// The bodies, by engagement and type.
  std::map<std::string, std::vector<std::uint64_t>> got;

 private:
  void handle(const Json& frame) {
    ++handled_;
    const std::string engagement = *frame.find("engagement")->as_string();
    const std::uint64_t body = number_in(frame, "body");
    const bool is_payment = frame.find("type")->as_string() == "payMsg";
    if (is_payment) {
      EXPECT_THAT(got[engagement + " promises"], ::testing::Contains(body - 1));
    }
    got[engagement + (is_payment ? " payments" : " promises")].push_back(body);
  }

  Rig& rig_;
  std::uint64_t handled_ = 0;
};

class FaultyWorld {
 public:
  /// With `upgrading`, the parties begin on Pay, and are given PayViaCheck at random moments.
  FaultyWorld(unsigned seed, bool upgrading)
      : dice_(seed), upgrading_(upgrading), rig_(upgrading ? pay() : pay_via_check(), options) {
    rig_.set_network(unreliable_network(dice_));
    rig_.start_all();
    rig_.deploy(pay_via_check(), options);
  }

  void suffer(int steps) {
    for (int step = 0; step < steps; ++step) {
      strike(parties.at(dice_() % parties.size()));
      if (one_in(dice_, 3)) let_agents_act(true);
      rig_.pass(Duration(one_in(dice_, 40) ? 600'000 : dice_() % 200));
    }
  }

  void recover() {
    rig_.set_network({});
    rig_.start_all();
    for (int round = 0; round < 500 && !is_done(); ++round) {
      let_agents_act(false);
      rig_.wait(std::chrono::seconds(3));
    }
    rig_.wait(std::chrono::minutes(1));
    let_agents_act(false);
  }

  const ReceivingAgent& payee() const { return payee_; }
  const std::string& log() const { return rig_.log(); }

 private:
  static constexpr std::array parties{"alice", "carol", "bank", "bob"};
  static inline const Rig::Options options{.two_payers = true,
                                           .for_agents = "acks = true",
                                           .for_all = "sync = 'normal'",
                                           .limits = "queue = 8"};

  void strike(const std::string& party) {
    if (!rig_.is_running(party)) {
      // Some stay down for long.
      if (one_in(dice_, 6)) {
        ASSERT_TRUE(rig_.start(party));
      }
      return;
    }
    if (one_in(dice_, 25)) {
      rig_.agent(party).unread.clear();
      return rig_.crash(party);
    }
    std::optional<FullDisk> full;
    if (one_in(dice_, 10)) full.emplace(dice_() % 400'000);
    if (upgrading_ && one_in(dice_, 20)) change_version(party);
    ASSERT_TRUE(rig_.turn(party));
  }

  /// Either may be refused: on a full disk, or with no version to go back to.
  void change_version(const std::string& party) {
    const bool changed = one_in(dice_, 3) ? static_cast<bool>(rig_.party(party).roll_back())
                                          : static_cast<bool>(rig_.upgrade(party));
    static_cast<void>(changed);
  }

  void let_agents_act(bool frames_get_lost) {
    for (PayingAgent& payer : payers_) payer.act(dice_, frames_get_lost);
    // The payee is slow.
    if (!frames_get_lost || one_in(dice_, 5)) payee_.act(dice_, frames_get_lost);
  }

  bool is_done() const {
    return std::ranges::all_of(payers_, &PayingAgent::is_done) &&
           payee_.handled() >= payers_.size() * 2 * PayingAgent::payments;
  }

  Dice dice_;
  bool upgrading_;
  Rig rig_;
  std::array<PayingAgent, 2> payers_{PayingAgent(rig_, "alice"), PayingAgent(rig_, "carol")};
  ReceivingAgent payee_{rig_};
};

void expect_every_payment_once(bool upgrading) {
  const char* asked = std::getenv("REPARLEY_SEEDS");
  const unsigned long seeds = asked != nullptr ? std::stoul(asked) : 8;
  for (unsigned seed = 1; seed <= seeds && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    FaultyWorld world(seed, upgrading);
    world.suffer(600);
    world.recover();
    EXPECT_EQ(world.payee().got.size(), 4);
    for (auto [what, bodies] : world.payee().got) {
      std::vector<std::uint64_t> expected;
      for (int i = 1; i <= PayingAgent::payments; ++i)
        expected.push_back(2 * i - (what.ends_with("promises") ? 1 : 0));
      // A payment that goes straight may overtake one of another conversation that goes by the
      // bank.
      if (upgrading) std::ranges::sort(bodies);
      EXPECT_EQ(bodies, expected) << what;
    }
    EXPECT_THAT(world.log(), ::testing::Not(::testing::ContainsRegex("dead letter|halted")));
  }
}

TEST(FaultSimulation, LosesAndDoublesNothingAndKeepsTheOrder) { expect_every_payment_once(false); }

TEST(FaultSimulation, LosesAndDoublesNothingWhileVersionsChange) {
  expect_every_payment_once(true);
}

TEST(FaultSimulation, TakesTheSameCourseForTheSameSeed) {
  std::array<std::string, 2> logs;
  for (std::string& log : logs) {
    FaultyWorld world(1, true);
    world.suffer(300);
    log = fmt::format("{} {}", world.payee().handled(), std::ranges::count(world.log(), '\n'));
  }
  EXPECT_EQ(logs[0], logs[1]);
}

}  // namespace
}  // namespace reparley::testing
