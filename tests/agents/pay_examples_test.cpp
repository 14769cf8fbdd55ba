#include <fmt/core.h>
#include <gmock/gmock.h>

#include "agents/scripted_chain.hpp"
#include "testing/process.hpp"

namespace reparley::agents {
namespace {

using testing::built;
using testing::Finished;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::Process;

constexpr std::string_view invoice = R"({"invoice":"invoice-1","amount":19.90,"currency":"EUR"})";

class PayExamples : public ::testing::Test {
 protected:
  Process start(std::string_view program) const {
    return Process({"env", "REPARLEY_AGENT=" + chain.address(), built(program)});
  }

  void expect_and_store(std::int64_t seq, std::string_view type) {
    const Json frame = chain.receive_seq(seq);
    EXPECT_EQ(frame.find("type"), Json::string(type));
    EXPECT_EQ(frame.find("conversation"), Json::string("invoice-1"));
    EXPECT_EQ(member(frame, "body"), invoice);
    chain.acknowledge(frame);
  }

  ScriptedChain chain;
};

TEST_F(PayExamples, PayerPromisesThenPays) {
  Process payer = start("payer");
  expect_and_store(1, "promiseMsg");
  EXPECT_TRUE(payer.wait_for("payer: promised"));
  expect_and_store(2, "payMsg");
  const Finished finished = payer.finish();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, fmt::format("payer: promised {0}\npayer: sent payment {0}\n", invoice));
  EXPECT_EQ(finished.err, "");
}

TEST_F(PayExamples, PayerFailsWithTheReasonForARefusal) {
  Process payer = start("payer");
  expect_and_store(1, "promiseMsg");
  chain.receive_seq(2);
  chain.send(R"({"error":{"code":"bad-field","message":"no memo","at":"Payer","type":"payMsg"},)"
             R"("conversation":"invoice-1","stream":"s","seq":1})");
  const Finished finished = payer.finish();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, Not(HasSubstr("payment")));
  EXPECT_EQ(finished.err,
            "payer: error[bad-field]: cannot achieve Settle: "
            "payMsg in invoice-1 was refused at Payer: no memo\n");
}

TEST_F(PayExamples, PayeeTakesThePaymentThatItWasPromised) {
  Process payee = start("payee");
  chain.deliver("promiseMsg", 1);
  EXPECT_TRUE(payee.wait_for("payee: was promised"));
  chain.send(R"({"type":"tipMsg","conversation":"c","stream":"s","seq":2,"body":1})");
  chain.send(R"({"type":"payMsg","conversation":"c","stream":"s","seq":3,"body":[19.90]})");
  const Finished finished = payee.finish();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "payee: was promised {}\npayee: paid [19.90]\n");
  EXPECT_EQ(finished.err, "payee: error[unclaimed]: no plan wanted tipMsg in c: 1\n");
  EXPECT_EQ(member(chain.receive(), "ack"), "1");

  // Its successor must get the unclaimed message again, so no further ack precedes this one's
  // frame.
  const Process payer = start("payer");
  EXPECT_EQ(member(chain.receive(), "type"), R"("promiseMsg")");
}

TEST_F(PayExamples, PayeeTakesAPaymentThatWasPromisedBeforeItStarted) {
  Process payee = start("payee");
  chain.deliver("payMsg", 2);
  const Finished finished = payee.finish();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "payee: paid {}\n");
  EXPECT_EQ(member(chain.receive(), "ack"), "2");
}

TEST_F(PayExamples, SayWhatIsMissingWithoutAnAddress) {
  for (const auto* program : {"payer", "payee"}) {
    const Finished finished = testing::run_process({"env", "-u", "REPARLEY_AGENT", built(program)});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("REPARLEY_AGENT is not set"));
  }
}

}  // namespace
}  // namespace reparley::agents
