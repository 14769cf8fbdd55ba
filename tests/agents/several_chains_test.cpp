#include <fmt/core.h>
#include <gmock/gmock.h>
#include <reparley/agent.hpp>
#include <reparley/client.hpp>

#include <future>

#include "agents/scripted_chain.hpp"
#include "agents/thrown.hpp"
#include "testing/process.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley::agents {
namespace {

using namespace std::chrono_literals;

class SeveralChains : public ::testing::Test {
 protected:
  SeveralChains() { client.connect("shop", {.address = shop.address()}); }

  Message next() { return std::get<Message>(client.receive(patience).value()); }

  ScriptedChain own;
  ScriptedChain shop;
  Client client{{.address = own.address()}};
};

TEST_F(SeveralChains, AreEachNumberedAndAcknowledgedOnTheirOwn) {
  shop.deliver("a", 7);
  EXPECT_EQ(next().chain, "shop");
  own.deliver("b", 7);
  EXPECT_EQ(next().chain, "");
  EXPECT_EQ(member(shop.receive(), "ack"), "7");

  EXPECT_EQ(client.send({.type = "c", .conversation = "c"}), 1);
  EXPECT_EQ(client.send({.type = "d", .conversation = "c", .chain = "shop"}), 2);
  EXPECT_EQ(member(own.receive_seq(1), "type"), R"("c")");
  EXPECT_EQ(member(shop.receive_seq(1), "type"), R"("d")");
}

TEST_F(SeveralChains, OneIsAcknowledgedOnlyOnceTheOtherHasStoredTheAnswer) {
  own.deliver("request", 1);
  EXPECT_EQ(next().type, "request");
  client.send({.type = "order", .conversation = "c", .chain = "shop"});
  auto waited = std::async(std::launch::async, [&] { return next().type; });

  const Json order = shop.receive();
  EXPECT_EQ(shop.receive(), order);
  EXPECT_EQ(own.try_receive(0ms), std::nullopt);
  shop.acknowledge(order);
  EXPECT_EQ(member(own.receive(), "ack"), "1");
  shop.deliver("last", 1);
  EXPECT_EQ(waited.get(), "last");
}

TEST_F(SeveralChains, CountAsStoredOnlyUpToTheFirstMessageThatIsNot) {
  for (const auto* chain : {"", "shop", ""}) {
    client.send({.type = "a", .conversation = "c", .chain = chain});
  }
  own.acknowledge(own.receive_seq(2));
  own.deliver("marker", 1);
  EXPECT_EQ(next().type, "marker");
  EXPECT_EQ(client.stored(), 1);
  shop.acknowledge(shop.receive_seq(1));
  EXPECT_TRUE(client.flush(patience));
  EXPECT_EQ(client.stored(), 3);
}

TEST_F(SeveralChains, NeedNamesAndAddressesOfTheirOwn) {
  const ScriptedChain third;
  EXPECT_EQ(code_thrown_by([&] { client.connect("shop", {.address = third.address()}); }),
            "misuse");
  EXPECT_EQ(code_thrown_by([&] { client.connect("b", {.address = shop.address()}); }), "misuse");
  EXPECT_EQ(code_thrown_by([&] { client.connect("nowhere"); }), "no-address");
  EXPECT_EQ(code_thrown_by([&] { client.send({.type = "a", .conversation = "c", .chain = "b"}); }),
            "bad-message");
}

/// A real `reparley run` of the protocol Pay, with no agents.
class RunningPay {
 public:
  RunningPay() : run_({testing::built("reparley"), "run", write_deployment()}) {
    EXPECT_TRUE(run_.wait_for("ready")) << run_.err();
  }

  std::string address(std::string_view party) const { return "ipc://" + folder_.path_of(party); }

 private:
  std::string write_deployment() const {
    std::string text = fmt::format("spec = '{}'\n", testing::in_repository("examples/pay/pay.rp"));
    for (const auto* role : {"Payer", "Payee"}) {
      text += fmt::format(
          "[party.{0}]\nrole = '{0}'\nagent = '{1}'\nchain = 'tcp://127.0.0.1:*'\nacks = true\n",
          role, address(role));
    }
    return folder_.write("deployment.toml", text);
  }

  testing::ScratchFolder folder_;
  testing::Process run_;
};

Plan pass_payment_on(Self& self, const Message& promise) {
  self.send({.type = "promiseMsg", .conversation = promise.conversation});
  Message payment = co_await self.receive_on("shop", "payMsg", promise.conversation, patience);
  payment.chain = "";
  self.send(payment);
  self.stop();
}

TEST(RealChains, ABdiAgentIsPaidInOneDeploymentAndPaysInAnother) {
  const RunningPay retail;
  const RunningPay wholesale;
  Client customer({.address = retail.address("Payer")});
  customer.send({"promiseMsg", "c1"});
  customer.send({"payMsg", "c1", R"({"amount":19.90})"});
  ASSERT_TRUE(customer.flush(patience));

  Client client({.address = wholesale.address("Payer")});
  client.connect("shop", {.address = retail.address("Payee")});
  Agent merchant("merchant", client);
  merchant.plan_on("promiseMsg", pass_payment_on);
  merchant.run();

  Client supplier({.address = wholesale.address("Payee")});
  EXPECT_EQ(std::get<Message>(supplier.receive(patience).value()).type, "promiseMsg");
  EXPECT_EQ(std::get<Message>(supplier.receive(patience).value()).body, R"({"amount":19.90})");
}

}  // namespace
}  // namespace reparley::agents
