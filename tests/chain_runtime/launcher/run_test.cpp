#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <optional>

#include "chain_runtime/launcher/site.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* promise = R"({"type":"promiseMsg","conversation":"c1"})";

std::string payment(const std::string& body) {
  return R"({"type":"payMsg","conversation":"c1","body":)" + body + "}";
}

std::string numbered_payment(int seq) {
  return fmt::format(R"({{"type":"payMsg","conversation":"c1","stream":"s","seq":{0},"body":{0}}})",
                     seq);
}

void await_ack(Dealer& agent, int seq) {
  while (agent.receive().find("ack")->as_integer() < seq) continue;
}

std::string error_code(const Json& frame) {
  return text_at(frame.find("error").value_or(frame), "code");
}

void expect_refusal(const std::vector<std::string>& command, const std::string& complaint) {
  const Finished run = run_process(command);
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr(complaint));
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("ready")));
}

TEST(Run, LetsOnePyzmqScriptPayAnother) {
  const ScratchFolder state;
  const Finished run =
      run_process({built("reparley"), "run", in_repository("examples/pyzmq/deployment.toml"),
                   "--state", state.path(), "--until-done"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out,
              AllOf(StartsWith("ready alice.agent=tcp://127.0.0.1:"),
                    HasSubstr(R"("seq":2,"body":{"amount": 19.90, "ref": 9007199254740993}})")));
}

TEST(Run, AnswersEachBadFrameAndPassesTheNextMessage) {
  const Site site;
  const Running run(site.command("run"));
  Dealer alice(run.address("alice.agent"));
  Dealer bob(run.address("bob.agent"));
  const std::vector<std::pair<std::string, std::string>> frames{
      {"", "bad-frame"},
      {R"({"id":)", "bad-json"},
      {payment("\"\xC3\x28\""), "bad-json"},
      {R"({"conversation":"c1"})", "bad-frame"},
      {R"({"type":"payMsg"})", "bad-frame"},
      {R"({"type":"paymnet","conversation":"c1"})", "unknown-type"},
      {payment('"' + std::string(5 << 20, 'x') + '"'), "limit"},
      {payment(std::string(100'000, '[') + std::string(100'000, ']')), "limit"}};
  for (const auto& [frame, code] : frames) {
    alice.send(frame);
    alice.send(promise);
    EXPECT_EQ(error_code(alice.receive()), code);
    EXPECT_EQ(text_at(bob.receive(), "type"), "promiseMsg");
  }
  alice.send_parts("", promise);
  alice.send(R"({"type":"payMsg","conversation":"c1","meta":{"a":"b"},"body":[ ]})");
  EXPECT_EQ(error_code(alice.receive()), "bad-frame");
  EXPECT_EQ(bob.receive().without("stream").text(),
            R"({"type":"payMsg","from":"Payer","engagement":"main","conversation":"c1","seq":9,)"
            R"("meta":{"a":"b"},"body":[ ]})");
}

TEST(Run, StopsCleanlyAndGoesOnWhereItStopped) {
  const Site site;
  for (const auto& [signal, seq] : {std::pair(SIGINT, 1), std::pair(SIGTERM, 2)}) {
    Running run(site.command("run"));
    Dealer alice(run.address("alice.agent"));
    if (seq == 1) alice.send(promise);
    alice.send(numbered_payment(seq));
    await_ack(alice, seq);
    run.signal(signal);
    const Finished stopped = run.finish();
    EXPECT_EQ(stopped.status, 0);
    EXPECT_EQ(stopped.err, "");
  }
  const Running run(site.command("run", {"--party", "bob", "--party", "bank", "--party", "alice"}));
  Dealer bob(run.address("bob.agent"));
  for (const auto* body : {"{}", "1", "2"}) EXPECT_EQ(bob.receive().find("body")->text(), body);
}

TEST(Run, LosesAndDoublesNothingWhenPartiesAreKilled) {
  constexpr int rounds = 6;
  constexpr int per_round = 20;
  const Site site({{"alice.agent", "'ipc://alice'"}, {"bob.acks", "true"}});
  const std::array<std::string, 3> parties{"bob", "bank", "alice"};
  std::map<std::string, std::optional<Running>> runs;
  const auto restart = [&](const std::string& party) {
    runs[party].emplace(site.command("run", {"--party", party}));
  };
  std::ranges::for_each(parties, restart);
  Dealer alice(runs["alice"]->address("alice.agent"));
  alice.send(promise);
  for (int round = 0, seq = 0; round < rounds; ++round) {
    for (int i = 0; i < per_round; ++i) alice.send(numbered_payment(++seq));
    await_ack(alice, seq);
    restart(parties.at(round % parties.size()));
  }
  Dealer bob(runs["bob"]->address("bob.agent"));
  for (std::int64_t seen = 0; seen <= std::int64_t{rounds} * per_round;) {
    const Json frame = bob.receive();
    if (frame.find("seq")->as_integer() <= seen) continue;
    ASSERT_EQ(frame.find("body")->text(), seen == 0 ? "{}" : std::to_string(seen));
    bob.send(fmt::format(R"({{"ack":{}}})", ++seen));
  }
}

TEST(Run, DeliversAgainToAnAgentThatComesBack) {
  const Site site(Site::Settings{{"bob.acks", "true"}});
  Running run(site.command("run"));
  Dealer alice(run.address("alice.agent"));
  alice.send(promise);
  std::optional<Dealer> first(run.address("bob.agent"));
  const Json delivery = first->receive();
  Dealer second(run.address("bob.agent"));
  EXPECT_TRUE(run.wait_for("warning[two-agents]"));
  first.reset();
  EXPECT_EQ(second.receive(), delivery);
}

TEST(Run, DeliversToAScriptThatKeepsAnotherSocketOpen) {
  const Site site;
  Running run(site.command("run"));
  Dealer sender(run.address("alice.agent"));
  Dealer receiver(run.address("alice.agent"));
  ASSERT_TRUE(run.wait_for("warning[two-agents]"));
  for (int seq = 1; seq <= 3; ++seq) {
    sender.send("babble");
    EXPECT_EQ(receiver.receive().find("seq"), Json::integer(seq));
  }
}

// The old connection ends at any point of the new one's handshake.
TEST(Run, ServesAnAgentThatReconnectsAtOnce) {
  const Site site(Site::Settings{{"bob.acks", "true"}});
  Running run(site.command("run"));
  Dealer alice(run.address("alice.agent"));
  alice.send(promise);
  auto bob = std::make_unique<Dealer>(run.address("bob.agent"));
  for (int round = 0; round < 50; ++round) {
    ASSERT_EQ(text_at(bob->receive(), "type"), "promiseMsg");
    bob = std::make_unique<Dealer>(run.address("bob.agent"));
  }
  run.signal(SIGINT);
  EXPECT_EQ(run.finish().err, "");
}

TEST(Run, DoesNotTakeASilentConnectionForASecondAgent) {
  const Site site;
  Running run(site.command("run"));
  const std::string address = run.address("alice.agent");
  auto alice = std::make_unique<Dealer>(address);
  alice->send("babble");
  alice->receive();
  Process probe({"/usr/bin/python3", "-uc",
                 "import socket, sys\n"
                 "probe = socket.create_connection(('127.0.0.1', sys.argv[1]))\n"
                 "while probe.recv(64): print('accepted')\n",
                 address.substr(address.rfind(':') + 1)});
  ASSERT_TRUE(probe.wait_for("accepted"));
  alice.reset();
  alice = std::make_unique<Dealer>(address);
  for (const int seq : {2, 3}) {
    alice->send("babble");
    EXPECT_EQ(alice->receive().find("seq"), Json::integer(seq));
  }
}

// Every child holds the outputs open, so `finish` returns only when none is left.
TEST(Run, LeavesNoChildBehind) {
  const Site site(
      Site::Settings{{"bob.command", "['sh', '-c', 'echo started; exec tail -f /dev/null']"}});
  for (const auto& [signal, status] : {std::pair(SIGKILL, 128 + SIGKILL), std::pair(SIGINT, 0)}) {
    Running run(site.command("run"));
    ASSERT_TRUE(run.wait_for("started"));
    run.signal(signal);
    EXPECT_EQ(run.finish().status, status);
  }
}

TEST(Run, UntilDoneFailsWithAnAgentOrADeadLetter) {
  const Site site(
      Site::Settings{{"alice.command", "['sh', '-c', 'echo $REPARLEY_AGENT; ls; exit 3']"}});
  Finished run = run_process(site.command("run", {"--until-done"}));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("\ntcp://127.0.0.1:"), HasSubstr("deployment.toml")));
  EXPECT_THAT(run.err, HasSubstr("alice: error[agent-failed]: its agent ended with status 3"));

  site.write("babble.py",
             "import os, zmq\n"
             "with zmq.Context() as context, context.socket(zmq.DEALER) as chain:\n"
             "    chain.connect(os.environ['REPARLEY_AGENT'])\n"
             "    chain.send(b'babble')\n");
  site.deploy({{"alice.command", "['/usr/bin/python3', 'babble.py']"}});
  run = run_process(site.command("run", {"--until-done"}));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, AllOf(HasSubstr("error[bad-json]"), Not(HasSubstr("agent-failed"))));
}

TEST(Run, UntilDoneSaysWhichConnectionItWaitsFor) {
  const Site site(Site::Settings{{"alice.command", "['cat', 'gate']"}});
  ASSERT_EQ(mkfifo(site.path_of("gate").c_str(), 0600), 0);
  Running run(site.command("run", {"--until-done"}));
  auto other = std::make_unique<Dealer>(run.address("alice.agent"));
  other->send(R"({"type":"promiseMsg","conversation":"c1","stream":"s","seq":1})");
  other->receive();
  std::ofstream(site.path_of("gate")).close();
  const std::string line = "alice: `--until-done` waits for a connection to its agent's address, " +
                           run.address("alice.agent") + ", to close\n";
  ASSERT_TRUE(run.wait_for(line));
  other.reset();
  const Finished finished = run.finish();
  EXPECT_EQ(finished.err, line);
  EXPECT_EQ(finished.status, 0);
}

TEST(Run, UntilDoneStopsAnAgentThatWaitsForOneThatHasFailed) {
  const Site site({{"alice.command", "['false']"}, {"bob.command", "['tail', '-f', '/dev/null']"}});
  const Finished run = run_process(site.command("run", {"--until-done"}));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, AllOf(HasSubstr("alice: error[agent-failed]"),
                             HasSubstr("bob: its agent is stopped, because another has failed")));
}

TEST(Run, RefusesAnAddressThatIsBusy) {
  const Site first(Site::Settings{{"bank.chain", "'ipc://bank'"}});
  const Running run(first.command("run"));
  for (const auto* taken : {"bob.chain", "bank.chain"}) {
    const Site second(Site::Settings{{"alice.agent", "'" + run.address(taken) + "'"}});
    expect_refusal(second.command("run"),
                   "error[address-busy]: alice: another program listens on " + run.address(taken));
  }
}

TEST(Run, DoesNotListenInPlaceOfAFile) {
  const Site site(Site::Settings{{"bank.chain", "'ipc://notes'"}});
  const std::string notes = site.write("notes", "keep me");
  expect_refusal(site.command("run"), "a file is in the way");
  EXPECT_EQ(contents_of(notes), "keep me");
}

TEST(Run, RefusesAStateFileThatIsInUseOrNotItsOwn) {
  const Site site;
  {
    const Running run(site.command("run", {"--party", "bank"}));
    expect_refusal(site.command("run"), "error[state-locked]: bank:");
  }
  site.write("other/bob.sqlite", "a shopping list");
  expect_refusal(site.command("run", {"--state", site.path_of("other")}),
                 "error[foreign-state]: bob:");
}

TEST(Run, RefusesWhatItCannotStart) {
  const Site site(Site::Settings{{"alice.command", "['./missing']"}});
  expect_refusal(site.command("run", {"--party", "alcie"}), "did you mean `alice`?");
  const Finished run = run_process(site.command("run"));
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("alice: cannot start ./missing: No such file"));
  site.deploy({{"bank.role", "'Bnak'"}});
  expect_refusal(site.command("run"), "error[unknown-role]");
}

}  // namespace
}  // namespace reparley::testing
