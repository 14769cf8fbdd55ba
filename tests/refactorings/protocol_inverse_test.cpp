#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>

#include "dsl/printer.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"

namespace reparley::testing {
namespace {

/// Steps that change the message `m` or what it means, and the steps that undo them.
struct Pair {
  std::string_view there;
  std::string_view back;
};

constexpr auto pairs = std::to_array<Pair>({
    {"add_role(Z);", "remove_role(Z);"},
    {"map_role(B, Z);", "map_role(Z, B);"},
    {"rename_message(m, x);", "rename_message(x, m);"},
    {"add_role(Z); add_middleman(m, x, y);", "remove_middleman(x, y, m); remove_role(Z);"},
    {"add_middleman(m, x, y, z, via: [B, A]);", "remove_middleman(x, y, z, m);"},
    {"add_message({A -> B : x}, {B -> A : y}, on: init);", "remove_message(x, y);"},
    {"add_message({B -> A : x}, on: m);", "remove_message(x);"},
    {"split_message(m, x, {A -> B : y(a: any)}, {A -> B : z(b?: any)});",
     "merge_message(x, y, z, m);"},
    {R"(split_by_value(m, .k, {"u": x, "v": y});)", R"(merge_with_tag({"u": x, "v": y}, .k, m);)"},
    {"add_procedure(A, m, uuid(), into: .a);", "delete_procedure(A, m, uuid);"},
    {"add_proposition(t, set_by: m);", "remove_proposition(t);"},
    {"rename_proposition(p, t);", "rename_proposition(t, p);"},
    {"add_commitment({L = C(A, B, p, q)}, created_by: m);", "remove_commitment(L);"},
    {"rename_commitment(K, L);", "rename_commitment(L, K);"},
    {"weaken_guard(m, true);", "strengthen_guard(m, !r);"},
});

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::string_view one_of(std::initializer_list<std::string_view> choices) {
    return std::data(choices)[engine_() % choices.size()];
  }

  const Pair& pair() { return pairs.at(engine_() % pairs.size()); }

  std::string protocol() {
    const auto more_fields = one_of({"", ", c?: number", ", c?: {d: [string]}"});
    const auto meanings = one_of({"", "p", "p, q", "CLR(q), CREATE(K)", R"(p, q if .k == "u")"});
    return fmt::format(R"(role A, B; prop p, q, r; commitment K = C(A, B, p, q);
        message A -> B : [!r] m(k: "u" | "v", a: any, b?: any{}) means {{{}}}; B -> A : n;)",
                       more_fields, meanings);
  }

  std::string body() {
    std::string text = fmt::format(R"({{"k":"{}")", one_of({"u", "v"}));
    for (const std::string_view key : {"a", "b", "undeclared"}) {
      if (key != "a" && engine_() % 2 == 0) continue;
      text += fmt::format(
          R"(,"{}":{})", key,
          one_of({"19.90", "18446744073709551617", "null", "[]", R"({"k": "\u00e9"})"}));
    }
    return text + "}";
  }

 private:
  std::mt19937 engine_;
};

/// Each delivery, with the bytes of its members in the order of their keys.
Words deliveries_of(const std::string& specification, const Words& bodies) {
  Scenario scenario(specification);
  for (const std::string& body : bodies) scenario.send("A m", body).send("B n");
  Words deliveries = scenario.dead();
  for (const Happening& each : scenario.happenings()) {
    if (each.kind != Happening::Kind::deliver) continue;
    std::vector<JsonMember> members = each.payload.body.members();
    std::ranges::sort(members, {}, &JsonMember::key);
    std::string& line = deliveries.emplace_back(each.type);
    for (const auto& [key, value] : members) line += fmt::format(" {}={}", key, value.text());
  }
  return deliveries;
}

Protocol in_order(Protocol protocol) {
  protocol.name = {};
  for (Message& message : protocol.messages) message = in_canonical_order(std::move(message));
  return protocol;
}

TEST(Inverses, RestoreTheProtocolAndTheBodies) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    const std::string protocol = dice.protocol();
    std::string text = fmt::format("protocol V0 {{ {} }}\nmigration M0 from V0 to V1 {{", protocol);
    int version = 1;
    // Each inverse stands in the same migration or in the next.
    for (const Pair& pair : {pairs.at(seed % pairs.size()), dice.pair()}) {
      text += pair.there;
      if (dice.one_of({"same", "next"}) == "next") {
        text += fmt::format("}}\nmigration M{0} from V{0} to V{1} {{", version, version + 1);
        ++version;
      }
      text += pair.back;
    }
    text += "}";
    SCOPED_TRACE(text);

    const Lineage lineage = lineage_of(text);
    EXPECT_TRUE(in_order(lineage.versions.back()) == in_order(lineage.versions.front()))
        << print(lineage);
    const Words bodies{dice.body(), dice.body(), dice.body()};
    const Words expected = deliveries_of(migration(protocol, ""), bodies);
    ASSERT_EQ(expected.size(), 2 * bodies.size());
    EXPECT_EQ(deliveries_of(text, bodies), expected);
    EXPECT_EQ(deliveries_of(print(lineage), bodies), expected);
  }
}

}  // namespace
}  // namespace reparley::testing
