#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "chain_runtime/launcher/site.hpp"

namespace reparley::testing {
namespace {

constexpr const char* indiscreet_chains = R"(
protocol Old { role Payer, Payee; message Payer -> Payee : pay(pin: secret string); }
protocol New { role Payer, Payee; message Payer -> Payee : paid; }
migration Tell from Old to New {
  procedure check(pin);
  chain Payer {
    on snd pay if .do == "call" do call check(.pin);
    on snd pay do { call log(.pin); snd paid with { .copy = upper(.pin); del .pin; }; }
  }
  chain Payee { on rcv paid do { set last = .copy; call log(last); call require(false, last); } }
})";

constexpr const char* echoing_program = R"(
import json, sys
for call in map(json.loads, sys.stdin):
    print(json.dumps({"id": call["id"], "error": "bad PIN " + call["arguments"][0]}), flush=True)
)";

constexpr const char* payer_and_payee = R"(
spec = "spec.rp"
[party]
alice = { role = "Payer", agent = "tcp://127.0.0.1:*", chain = "tcp://127.0.0.1:*" }
bob = { role = "Payee", agent = "tcp://127.0.0.1:*", chain = "tcp://127.0.0.1:*" }
[procedure.check]
command = ["/usr/bin/python3", "check.py"]
)";

TEST(RunningWithSecrets, ShowsNoneInItsLogItsErrorsOrATrace) {
  const Site site;
  site.write("spec.rp", indiscreet_chains);
  site.write("check.py", echoing_program);
  site.write("deployment.toml", payer_and_payee);
  Running run(site.command("run", {"--no-verify"}));
  Dealer alice(run.address("alice.agent"));
  std::string said;
  for (const auto& [body, code] : {std::pair(R"({"pin":"zq-4711"})", "error-reached"),
                                   {R"({"pin":"zq-4711","do":"call"})", "procedure-failed"},
                                   {R"({"pin":["zq-4711"]})", "bad-field"},
                                   {R"({"pni":"zq-4711"})", "bad-field"}}) {
    alice.send(fmt::format(R"({{"type":"pay","conversation":"c1","body":{}}})", body));
    const Json error = alice.receive();
    EXPECT_EQ(text_at(*error.find("error"), "code"), code);
    said += error.text();
  }
  // Only the agent that wrote a broken frame is shown a part of it.
  alice.send(R"({"type":"pay","conversation":"c1","body":{"pin":zq-4711}})");
  EXPECT_EQ(text_at(*alice.receive().find("error"), "code"), "bad-json");
  run.signal(SIGINT);
  const std::string log = run.finish().err;
  EXPECT_THAT(log, ::testing::AllOf(::testing::HasSubstr("log(.pin): (secret)"),
                                    ::testing::HasSubstr("log(last): (secret)"),
                                    ::testing::HasSubstr("error[error-reached]")));
  for (const char* format : {"text", "json"}) {
    const Finished trace = run_process(site.command("trace", {"c1", "--format", format}));
    EXPECT_THAT(trace.out, ::testing::HasSubstr("procedure-failed"));
    said += trace.out + trace.err;
  }
  EXPECT_THAT(said + log, ::testing::Not(::testing::ContainsRegex("[zZ][qQ]-4711")));
}

}  // namespace
}  // namespace reparley::testing
