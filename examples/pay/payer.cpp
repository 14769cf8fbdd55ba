// The Payer of the protocol Pay. It settles one invoice: first it promises, then it pays.

#include <reparley/agent.hpp>
#include <reparley/client.hpp>

#include <cstdlib>
#include <iostream>
#include <string>

namespace {

using namespace reparley::agents;

struct Invoice {
  std::string id;
  std::string details;
};

// The goals.
struct Settle {
  Invoice invoice;
};

struct Promise {
  Invoice invoice;
};

struct Pay {
  Invoice invoice;
};

Plan promise_then_pay(Self& self, const Settle& goal) {
  Promise promise{goal.invoice};
  co_await self.achieve(promise);
  Pay pay{goal.invoice};
  co_await self.achieve(pay);
}

Plan send_promise(Self& self, const Promise& goal) {
  self.send({.type = "promiseMsg", .conversation = goal.invoice.id, .body = goal.invoice.details});
  co_await self.stored();
  std::cout << "payer: promised " + goal.invoice.details + "\n" << std::flush;
}

Plan send_payment(Self& self, const Pay& goal) {
  self.send({.type = "payMsg", .conversation = goal.invoice.id, .body = goal.invoice.details});
  co_await self.stored();
  std::cout << "payer: sent payment " + goal.invoice.details + "\n" << std::flush;
}

}  // namespace

int main() try {
  Client chain;
  Agent payer("payer", chain);
  payer.plan_for<Settle>(promise_then_pay);
  payer.plan_for<Promise>(send_promise);
  payer.plan_for<Pay>(send_payment);

  const Invoice invoice{"invoice-1", R"({"invoice":"invoice-1","amount":19.90,"currency":"EUR"})"};
  const Intention settling = payer.adopt(Settle{invoice});
  return payer.run_until(settling) == GoalStatus::achieved ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "payer: " << error.what() << '\n';
  return EXIT_FAILURE;
}
