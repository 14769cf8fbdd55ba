#include "dsl/printer.hpp"

#include <gmock/gmock.h>

#include "snippets.hpp"

namespace reparley::testing {
namespace {

using ::testing::HasSubstr;

Lineage lineage_of(std::string_view text) {
  Specification specification = parsed(text);
  return {std::move(specification.protocols), std::move(specification.migrations)};
}

TEST(Printer, LeavesATidyFileAsItIs) {
  constexpr std::string_view text = R"(refactoring retire(m) "Stops a message" {
  push_kill(m);
}

protocol Pay {
  role Payer, Payee;
  prop promise, pay;
  type
    Money = {amount: number, currency: $"ISO code" | "none"};
  commitment
    Cpay = C(Payer, Payee, promise, pay) within 30d;
  message
    Payer -> Payee : promiseMsg means {promise, CREATE(Cpay)};
    Payer -> Payee : [promise] "pay/now"(amount: number, memo?: string) means {pay};
    Payee -> Payer : answer(ok: bool, sum: Money) means {promise, CLR(pay) if !.ok};
}

protocol Empty {}

migration ToPost from Pay to Posted {
  map role Payee -> Shop, promise -> chosen & posted;
  prop chosen, posted;
  commitment
    Cpost = C({Payer, Post}, Shop, chosen, posted);
  add_message(openMsg, on: init);
  f({K = C(A, B, p, q)}, {on snd m do snd n}, type: string | null);
  add_middleman(promiseMsg, {Payer -> Post : mail(choice: string) means {chosen}},
    {Post -> Shop : handIn(choice: string) means {posted}});
}

migration ByHand from Posted to Empty {
  procedure debit(account, amount);
  chain Payer {
    on snd payMsg to Payee if .amount > 0 do { set last = .amount; call log(last); }
    on rcv confirmMsg do snd checkMsg to Payee with { .serial = uuid(); del .memo; };
    on rcv init do {}
    on rcv refund do error "not \"yet\"";
    kill snd payTC to Payee;
  }
  chain Payee {}
  chain Post {
    on rcv all do snd one for x in [y.sku for y in .items if y.n > 0] with { . = x; };
    agent on timeout late do { take parts as first; put ids[first.id] = 1; absorb; }
  }
  agent Payee {
    sends answer only [false];
    takes payMsg when [true];
    leaves on rcv a do snd b;
  }
}
)";
  EXPECT_EQ(print(parsed(text)), text);
}

TEST(Printer, ShowsALineageAsChainsAndSaysWhichStepMadeEachInterceptor) {
  Lineage lineage = lineage_of(R"(
    protocol Old { type Id = string } protocol New {}
    migration M from Old to New {
      map a -> b; prop b; commitment c = C(A, B, b, b);
      add_role(Bank); rename_message(m, n); procedure p(); agent A {}
      chain A { on snd m do snd n; kill snd 支払; kill rcv k; }
    })");
  std::vector<Interceptor>& interceptors = lineage.migrations.at(0).chains.at(0).interceptors;
  interceptors.at(0).step = 1;
  interceptors.at(1).step = 0;
  EXPECT_EQ(print(lineage), R"(protocol Old {
  type
    Id = string;
}

migration M from Old to New {
  // 1. add_role(Bank)
  // 2. rename_message(m, n)
  procedure p();
  map a -> b;
  chain A {
    on snd m do snd n;  // step 2: rename_message
    kill snd 支払;      // step 1: add_role
    kill rcv k;         // a later migration's
  }
  agent A {}
}

protocol New {}
)");
}

TEST(Printer, LetsNoTextEndAComment) {
  Lineage lineage = lineage_of("protocol P {} protocol Q {} migration M from P to Q { f(); }");
  const Json spread = Json::trusted("[\n1,\r\"\u2028\"]");
  lineage.migrations.at(0).steps.at(0).arguments.emplace_back(Expression{Literal{spread}});
  const std::string text = print(lineage);
  EXPECT_THAT(text, HasSubstr(R"(  // 1. f([\u000a1,\u000d"\u2028"]))"));
  EXPECT_EQ(parsed(text).migrations.at(0), (Migration{{"M"}, {"P"}, {"Q"}}));
}

}  // namespace
}  // namespace reparley::testing
