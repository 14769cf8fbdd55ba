#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "chain_runtime/launcher/looking.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* two_calls = R"(
protocol Old { role Payer, Payee; message Payer -> Payee : pay(pin: secret string, note: string); }
protocol New { role Payer, Payee; message Payer -> Payee : pay(pin: secret string, note: string); }
migration Book from Old to New {
  procedure bank(step, pin);
  chain Payer { on snd pay do { call bank("debit", .pin); call bank("credit", .pin); snd pay; } }
})";

constexpr const char* bank_that_needs_mending = R"(
import json, os, sys
for call in map(json.loads, sys.stdin):
    step, pin = call["arguments"]
    with open("calls", "a") as calls:
        print(step, call["id"], file=calls)
    kind = "result" if step == "debit" or os.path.exists("mended") else "error"
    print(json.dumps({"id": call["id"], kind: pin}), flush=True)
)";

/// Alice's payment has died after one call that succeeded and one that failed.
class DeadCommand : public ::testing::Test {
 protected:
  DeadCommand() {
    site.write("spec.rp", two_calls);
    site.write("bank.py", bank_that_needs_mending);
    start("full");
    alice->send(
        R"({"type":"pay","conversation":"c\u001b1","body":{"pin":"zq-4711","note":"rent"}})");
    alice->receive();
    letter = json_lines(dead_command(site, "list")).at(0);
  }

  void start(std::string_view sync) {
    site.write("deployment.toml", fmt::format(R"(spec = "spec.rp"
      sync = "{}"
      party.alice = {{ role = "Payer", agent = "tcp://127.0.0.1:*", chain = "ipc://1" }}
      party.bob = {{ role = "Payee", agent = "tcp://127.0.0.1:*", chain = "ipc://2" }}
      procedure.bank = {{ command = ["/usr/bin/python3", "bank.py"], timeout = "1m" }})",
                                              sync));
    run.emplace(site.command("run", {"--no-verify", "--party", "alice", "--party", "bob"}));
    alice.emplace(run->address("alice.agent"));
  }

  void stop(int signal) {
    run->signal(signal);
    run->finish();
  }

  Finished dead(const std::string& action, const std::vector<std::string>& options = {}) const {
    return run_process(dead_command(site, action, options));
  }

  std::string number() const { return json_at(letter, "number"); }

  void expect_one_payment() {
    EXPECT_THAT(json_at(Dealer(run->address("bob.agent")).receive(), "body"), HasSubstr("zq-4711"));
    const auto calls = letter.find("calls")->elements();
    EXPECT_EQ(contents_of(site.path_of("calls")),
              fmt::format("debit {0}\ncredit {1}\ncredit {1}\n", text_at(calls.at(0), "id"),
                          text_at(calls.at(1), "id")));
    EXPECT_EQ(dead("list").out, "no dead letter\n");
  }

  Site site;
  std::optional<Running> run;
  std::optional<Dealer> alice;
  Json letter;
};

TEST_F(DeadCommand, ListsWithoutSecretsWhetherThePartyRunsOrNot) {
  alice->send(R"({"type":"pay","body":{"pin":zq-4711}})");
  alice->receive();
  const std::string running = dead("list").out;
  EXPECT_THAT(running, AllOf(ContainsRegex("alice +" + number() + " .* pay +procedure-failed\n"),
                             HasSubstr(R"x({"pin":"(secret)","note":"rent"})x"),
                             HasSubstr("bank succeeded\n"), HasSubstr("bank failed\n"),
                             HasSubstr("bad-json"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(running + dead("list", {"--format", "json"}).out +
                  run_process(site.command("status")).out +
                  std::string(status_of(site, "alice").text()),
              Not(HasSubstr("4711")));
  EXPECT_THAT(dead("list", {"--code", "bad-json"}).out, Not(HasSubstr("procedure-failed")));
  stop(SIGKILL);
  EXPECT_EQ(dead("list").out, running);
}

TEST_F(DeadCommand, RetriesOnlyTheCallThatFailedAndTraceShowsIt) {
  site.write("mended", "");
  const Finished retried = dead("retry", {"--party", "alice", number()});
  EXPECT_EQ(retried.out, fmt::format("alice: retried 1 dead letter ({})\n", number()));
  EXPECT_EQ(retried.status, 0);
  expect_one_payment();
  EXPECT_THAT(
      run_process(site.command("trace", {"c\x1b"
                                         "1"}))
          .out,
      ContainsRegex("sends pay.*procedure-failed \\(retried\\).*retries pay.*─ pay ─.*gets pay"));
  EXPECT_THAT(dead("retry", {"--party", "alice", number()}).err, HasSubstr("unknown-dead-letter"));
}

TEST_F(DeadCommand, RetriesAtTheNextStartOfAKilledParty) {
  stop(SIGKILL);
  EXPECT_THAT(dead("retry", {"--code", "procedure-failed"}).out, HasSubstr("at its next start"));
  site.write("mended", "");
  start("full");
  expect_one_payment();
}

TEST_F(DeadCommand, ShowsARetryThatWaitsAndDropCancelsIt) {
  stop(SIGINT);
  EXPECT_EQ(text_at(letter, "state"), "dead");
  ASSERT_EQ(dead("retry", {"--all"}).status, 0);
  EXPECT_EQ(text_at(json_lines(dead_command(site, "list")).at(0), "state"), "retry");
  EXPECT_THAT(dead("list").out, HasSubstr("waits for its retry"));
  EXPECT_EQ(json_at(status_of(site, "alice"), "awaiting_retry"), R"({"procedure-failed":1})");
  EXPECT_THAT(run_process(site.command("status")).out,
              ContainsRegex("awaiting retry\nalice +procedure-failed +1 +1\n"));
  EXPECT_THAT(dead("drop", {"--all"}).out, HasSubstr("dropped 1 dead letter"));
  start("full");
  EXPECT_THAT(run_process(site.command("trace")).out,
              AllOf(HasSubstr("(dropped)"), Not(HasSubstr("retries"))));
}

TEST(DeadList, ShowsWhatABrokenFrameShowed) {
  const Site site;
  Running run(site.command("run", {"--party", "alice"}));
  Dealer alice(run.address("alice.agent"));
  const std::string broken = R"({"type":"payMsg","conversation":"c1","body":NaN})";
  for (const std::string& frame : {broken, "\x1b\xff" + std::string(5000, 'x')}) {
    alice.send(frame);
    alice.receive();
  }
  const auto letters = json_lines(dead_command(site, "list"));
  EXPECT_EQ(text_at(letters.at(0), "conversation"), "c1");
  EXPECT_EQ(text_at(letters.at(0), "frame"), broken);
  EXPECT_EQ(json_at(letters.at(1), "type"), "");
  EXPECT_THAT(text_at(letters.at(1), "frame"), AllOf(HasSubstr("x…"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(run_process(dead_command(site, "list")).out,
              AllOf(ContainsRegex("c1 +payMsg +bad-json"), HasSubstr(broken)));
  for (const Json& event : json_lines(site.command("trace")))
    EXPECT_NE(json_at(event, "type"), R"("")");
}

TEST_F(DeadCommand, LeavesTheMarkOfAnUncleanStop) {
  stop(SIGINT);
  start("off");
  stop(SIGKILL);
  const Finished retried = dead("retry", {"--all"});
  EXPECT_THAT(retried.err, HasSubstr("error[state-lost]: alice"));
  EXPECT_EQ(retried.status, 2);
  EXPECT_EQ(json_lines(dead_command(site, "list")), std::vector{letter});
  EXPECT_EQ(dead("drop", {"--all"}).out,
            fmt::format("alice: dropped 1 dead letter ({})\n", number()));
  EXPECT_THAT(json_at(status_of(site, "alice"), "problem"), HasSubstr("state-lost"));
  EXPECT_THAT(run_process(site.command("run", {"--no-verify"})).err, HasSubstr("state-lost"));
}

TEST_F(DeadCommand, SaysWhatDiedAgainAndWhatCanOnlyBeDropped) {
  ASSERT_EQ(dead("drop", {"--party", "alice", number()}).status, 0);
  for (const char* frame : {"babble", R"({"type":"nonsense","conversation":"c2"})"}) {
    alice->send(frame);
    alice->receive();
  }
  const Finished retried = dead("retry", {"--all"});
  EXPECT_THAT(retried.out,
              ContainsRegex("retried 1 dead letter .*1 died again.* can only be dropped"));
  EXPECT_EQ(retried.status, 1);
}

TEST_F(DeadCommand, TakesMoreThanAPageAndABatch) {
  constexpr std::size_t count = 2000;
  for (std::size_t i = 0; i < count; ++i) alice->send("babble");
  alice->send(R"({"type":"nonsense","conversation":"c2"})");
  ASSERT_TRUE(run->wait_for("unknown-type"));  // Its log is more than a pipe holds.
  expect_soon([&] { return json_lines(dead_command(site, "list")).size(); }, count + 2);
  EXPECT_THAT(dead("drop", {"--code", "bad-json"}).out, HasSubstr("dropped 2000 dead letters"));
  EXPECT_EQ(json_at(status_of(site, "alice"), "dead_letters"),
            R"({"procedure-failed":1,"unknown-type":1})");
}

TEST_F(DeadCommand, DecidesNothingOnAnUnclearChoice) {
  for (const std::vector<std::string>& options : {std::vector<std::string>{},
                                                  {number()},
                                                  {"--party", "alice", "x"},
                                                  {"--party", "alice", number(), "999"},
                                                  {"--party", "alice", number(), "--all"}}) {
    EXPECT_EQ(dead("drop", options).status, 2);
  }
  EXPECT_EQ(json_lines(dead_command(site, "list")), std::vector{letter});
}

}  // namespace
}  // namespace reparley::testing
