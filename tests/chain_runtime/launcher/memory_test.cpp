// What a chain remembers and whom it calls, with real processes that are really killed.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <optional>

#include "chain_runtime/launcher/site.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* spec = R"(
protocol Old { role Payer, Payee; message Payer -> Payee : tell; }
protocol New { role Payer, Payee; message Payer -> Payee : told; }
migration Remember from Old to New {
  procedure ask(what, nonce);
  chain Payer {
    on snd tell if .do == "keep" do keep parts within 30d;
    on snd tell if .do == "join" do { take parts as first; snd told with { .first = first.n; }; }
    on snd tell if .do == "forget" do keep brief within 1ms;
    on snd tell if .do == "remind" do { put notes["n"] = .n; start reminder after 500ms; }
    on timeout reminder do snd told with { . = [lookup("notes", "n"), setting("fee")]; };
    on snd tell if .do == "ask" do snd told with { . = ask(.what, uuid()); };
    on snd tell do snd told;
  }
  chain Payee { on rcv told do rcv tell; }
})";

constexpr const char* program = R"(
import json, os, sys
held = []
for line in sys.stdin:
    call = json.loads(line)
    what = call["arguments"][0]
    with open("calls", "a") as calls:
        calls.write(line)
    if what in ("hang once", "die once") and not os.path.exists("once"):
        open("once", "w").close()
        print("failing", file=sys.stderr, flush=True)
        if what == "die once":
            sys.exit(1)
    elif what == "slow":
        held.append({"id": call["id"], "result": what})
    else:
        answer = {"error": "no funds"} if what == "refuse" else {"result": what}
        for each in [{"id": call["id"], **answer}] + (held if what == "release" else []):
            print(json.dumps(each), flush=True)
)";

constexpr const char* two_parties = R"(
spec = "spec.rp"
[party]
alice = { role = "Payer", agent = "tcp://127.0.0.1:*", chain = "tcp://127.0.0.1:*" }
bob = { role = "Payee", agent = "tcp://127.0.0.1:*", chain = "tcp://127.0.0.1:*" }
)";

constexpr const char* provisions = R"(
[values]
fee = 0.50
[procedure.ask]
command = ["/usr/bin/python3", "ask.py"]
)";

class Remembering : public ::testing::Test {
 protected:
  Remembering() {
    site_.write("spec.rp", spec);
    site_.write("ask.py", program);
  }

  std::vector<std::string> command(const std::string& party) const {
    return site_.command("run", {"--no-verify", "--party", party});
  }

  void deploy(const std::string& more) const { site_.write("deployment.toml", two_parties + more); }

  void start(const std::string& timeout = "1h") {
    deploy(fmt::format("{}timeout = '{}'", provisions, timeout));
    bob_.emplace(payee_.emplace(command("bob")).address("bob.agent"));
    start_alice();
  }

  void kill_and_restart_alice() {
    payer_->signal(SIGKILL);
    EXPECT_EQ(payer_->finish().status, 128 + SIGKILL);
    start_alice();
  }

  /// Returns once it is stored.
  void tell(std::string_view body, std::string_view conversation = "c1") {
    alice_->send(
        fmt::format(R"({{"type":"tell","conversation":"{}","stream":"s","seq":{},"body":{}}})",
                    conversation, ++sent_, body));
    while (alice_->receive().find("ack").value_or(Json()).as_integer() != sent_) continue;
  }

  void ask(std::string_view what, std::string_view conversation = "c1") {
    tell(fmt::format(R"({{"do":"ask","what":{}}})", what), conversation);
  }

  std::string refusal_of(const std::string& body) {
    alice_->send(R"({"type":"tell","conversation":"c1","body":)" + body + "}");
    return std::string(alice_->receive().text());
  }

  std::string told() { return std::string(bob_->receive().find("body")->text()); }
  Running& payer() { return *payer_; }

  void expect_one_call_made_twice() const {
    const std::string calls = contents_of(site_.path_of("calls"));
    const std::string first = calls.substr(0, calls.find('\n') + 1);
    EXPECT_THAT(first, HasSubstr(R"("procedure":"ask")"));
    EXPECT_EQ(calls, first + first);
  }

 private:
  void start_alice() { alice_.emplace(payer_.emplace(command("alice")).address("alice.agent")); }

  Site site_;
  std::optional<Running> payer_;
  std::optional<Running> payee_;
  std::optional<Dealer> alice_;
  std::optional<Dealer> bob_;
  int sent_ = 0;
};

TEST_F(Remembering, JoinsPartsFromBeforeAndAfterAKill) {
  start();
  tell(R"({"do":"keep","n":19.90})");
  kill_and_restart_alice();
  tell(R"({"do":"join"})");
  tell(R"({"do":"end"})");
  EXPECT_EQ(told(), R"({"do":"join","first":19.90})");
  EXPECT_EQ(told(), R"({"do":"end"})");
}

TEST_F(Remembering, TellsTheAgentOfAKeptMessageThatExpires) {
  start();
  EXPECT_THAT(refusal_of(R"({"do":"forget"})"),
              AllOf(HasSubstr(R"("code":"join-expired")"), HasSubstr(R"("type":"tell")")));
  EXPECT_TRUE(payer().wait_for("error[join-expired]"));
}

TEST_F(Remembering, KeepsATimerAndATableThroughAKill) {
  start();
  tell(R"({"do":"remind","n":7})");
  kill_and_restart_alice();
  EXPECT_EQ(told(), "[7,0.50]");
}

TEST_F(Remembering, LetsASlowProcedureHoldUpOnlyItsOwnConversation) {
  start();
  ask(R"("slow")");
  tell(R"({"do":"follow"})");
  ask(R"("quick")", "c2");
  EXPECT_EQ(told(), R"("quick")");
  ask(R"("release")", "c2");
  for (const auto* body : {R"("release")", R"("slow")", R"({"do":"follow"})"})
    EXPECT_EQ(told(), body);
}

TEST_F(Remembering, RepeatsTheKeyAndTheArgumentsAfterAKill) {
  start();
  ask(R"("hang once")");
  ASSERT_TRUE(payer().wait_for("failing"));
  kill_and_restart_alice();
  EXPECT_EQ(told(), R"("hang once")");
  expect_one_call_made_twice();
}

TEST_F(Remembering, RestartsAProgramThatDiesAndAsksItAgain) {
  start();
  ask(R"("die once")");
  EXPECT_EQ(told(), R"("die once")");
  expect_one_call_made_twice();
}

TEST_F(Remembering, PassesALongArgumentWithLineEndsAsOneLine) {
  start();
  const std::string text = '"' + std::string(300'000, 'x') + '"';
  ask("[\n" + text + "\r\n]");
  EXPECT_EQ(told(), "[" + text + "]");
}

TEST_F(Remembering, ReportsAProceduresRefusal) {
  start();
  EXPECT_THAT(refusal_of(R"({"do":"ask","what":"refuse"})"),
              AllOf(HasSubstr(R"("code":"procedure-failed")"), HasSubstr("no funds")));
}

TEST_F(Remembering, GivesUpOnAProcedureThatDoesNotAnswerAndGoesOn) {
  start("1ms");
  EXPECT_THAT(refusal_of(R"({"do":"ask","what":"slow"})"),
              AllOf(HasSubstr(R"("code":"procedure-failed")"), HasSubstr("within 1ms")));
  tell(R"({"do":"follow"})");
  EXPECT_EQ(told(), R"({"do":"follow"})");
}

TEST_F(Remembering, StartsOnlyAPartyThatHasWhatItsChainNeeds) {
  const auto complaint = [&](const std::string& more) {
    deploy(more);
    const Finished run = run_process(command("alice"));
    EXPECT_EQ(run.status, 2);
    return run.err;
  };
  EXPECT_THAT(complaint(""), AllOf(HasSubstr("missing-setting"), HasSubstr("missing-procedure")));
  EXPECT_THAT(Running(command("bob")).err(), Not(HasSubstr("missing")));
  EXPECT_THAT(complaint("[values]\nfee = { env = 'REPARLEY_UNSET' }"),
              HasSubstr("the environment has no `REPARLEY_UNSET`"));
  EXPECT_THAT(complaint("[values]\nfee = 1\n[procedure.ask]\ncommand = ['./absent']"),
              HasSubstr("cannot-start"));
}

}  // namespace
}  // namespace reparley::testing
