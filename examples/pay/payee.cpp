// The Payee of the protocol Pay. A promise gives it the goal of being paid; one payment ends it.

#include <reparley/agent.hpp>
#include <reparley/client.hpp>

#include <cstdlib>
#include <iostream>
#include <string>

namespace {

using namespace reparley::agents;

struct BePaid {
  std::string conversation;
};

Plan expect_payment(Self& self, const Message& promise) {
  std::cout << "payee: was promised " + promise.body + "\n" << std::flush;
  self.adopt(BePaid{promise.conversation});
  co_return;
}

void accept(Self& self, const Message& payment) {
  std::cout << "payee: paid " + payment.body + "\n" << std::flush;
  self.stop();
}

Plan await_payment(Self& self, const BePaid& goal) {
  const Message payment = co_await self.receive("payMsg", goal.conversation);
  accept(self, payment);
}

// Goals do not survive a restart, so a payment can come for a promise that is forgotten.
Plan accept_unexpected_payment(Self& self, const Message& payment) {
  accept(self, payment);
  co_return;
}

}  // namespace

int main() try {
  Client chain;
  Agent payee("payee", chain);
  payee.plan_on("promiseMsg", expect_payment);
  payee.plan_for<BePaid>(await_payment);
  payee.plan_on("payMsg", accept_unexpected_payment);
  payee.run();
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "payee: " << error.what() << '\n';
  return EXIT_FAILURE;
}
