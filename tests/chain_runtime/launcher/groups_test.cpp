#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "chain_runtime/launcher/site.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(RunAGroup, HostsTwoHundredPayersWithKeysInOneProcess) {
  constexpr std::size_t count = 200;
  const Site site;
  std::vector<std::string> keygen{built("reparley"), "keygen", site.path_of("bank.key"),
                                  site.path_of("bob.key")};
  for (std::size_t i = 1; i <= count; ++i)
    keygen.push_back(site.path_of(fmt::format("payer-{}.key", i)));
  ASSERT_EQ(run_process(keygen).status, 0);
  const auto table = [](std::string_view name, std::string_view lines) {
    return fmt::format(
        "[party.{}]\n{}\nchain = 'tcp://127.0.0.1:*'\n"
        "key.file = '{{name}}.key.pub'\nsecret.file = '{{name}}.key'\n",
        name, lines);
  };
  const std::string agent = "\nagent = 'tcp://127.0.0.1:*'";
  site.write("deployment.toml",
             fmt::format("spec = '{}'\nsync = 'normal'\n",
                         in_repository("examples/pay/pay_via_check.rp")) +
                 table("bank", "role = 'Bank'") + table("bob", "role = 'Payee'" + agent) +
                 table("payer", fmt::format("role = 'Payer'\nmembers = {}", count) + agent));
  EXPECT_THAT(run_process(under_limit("-n 1024", site.command("run", {"--party", "payer"}))).err,
              HasSubstr("error[limit]: this process needs about"));

  Running payers(under_limit("-Sn 1024", site.command("run", {"--party", "payer"})));
  ASSERT_TRUE(payers.wait_for("payer-200.chain="));  // The line is too long for one read.
  const Running others(
      under_limit("-Sn 1024", site.command("run", {"--party", "bank", "--party", "bob"})));
  std::vector<std::unique_ptr<Dealer>> agents;
  std::set<std::string> unpaid;
  for (const int i : {1, 2, 100, 200}) {
    auto& payer = agents.emplace_back(
        std::make_unique<Dealer>(payers.address(fmt::format("payer-{}.agent", i))));
    payer->send(R"({"type":"promiseMsg","conversation":"c1"})");
    payer->send(R"({"type":"payMsg","conversation":"c1"})");
    unpaid.insert(fmt::format("main.payer-{}", i));
  }
  for (Dealer bob(others.address("bob.agent")); !unpaid.empty();) {
    const Json frame = bob.receive();
    if (text_at(frame, "type") != "payMsg") continue;
    ASSERT_EQ(unpaid.erase(text_at(frame, "engagement")), 1);
  }
}

TEST(Run, PutsOneAgentBehindSeveralChains) {
  const Site site(
      {{"alice.command", "['/usr/bin/python3', 'both.py']"}, {"alice.also", "['bob']"}});
  site.write("both.py", R"(import os, zmq
with zmq.Context() as context, context.socket(zmq.DEALER) as own, context.socket(zmq.DEALER) as bob:
    own.connect(os.environ['REPARLEY_AGENT'])
    bob.connect(os.environ['REPARLEY_AGENT_BOB'])
    own.send_json({'type': 'promiseMsg', 'conversation': 'c1'})
    print('bob got', bob.recv_json()['type'])
)");
  const Finished together = run_process(site.command("run", {"--until-done"}));
  EXPECT_EQ(together.status, 0) << together.err;
  EXPECT_THAT(together.out, HasSubstr("bob got promiseMsg"));

  const auto alone = site.command("run", {"--party", "alice", "--until-done"});
  EXPECT_THAT(run_process(alone).err, AllOf(HasSubstr("error[not-running]"), HasSubstr("`bob`")));
  const Running others(site.command("run", {"--party", "bank", "--party", "bob"}));
  EXPECT_THAT(run_process(alone).out, HasSubstr("bob got promiseMsg"));
}

}  // namespace
}  // namespace reparley::testing
