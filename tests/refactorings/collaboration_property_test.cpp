// REPARLEY_SEEDS=5000 makes each of these a longer hunt.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <utility>

#include "dsl/printer.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"

namespace reparley::testing {
namespace {

unsigned seeds() {
  const char* asked = std::getenv("REPARLEY_SEEDS");
  return asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : 60;
}

/// Layers of hand-written chains and then of steps. `A` sends `a` and `b`, and `B` sends `c`.
class RandomLine {
 public:
  explicit RandomLine(unsigned seed) : generator_(seed) {
    declare_version();
    for (std::size_t count = pick(3); count > 0; --count) {
      const std::string first = chain("A", {"a", "b"}, {"c"});
      migrate(first + chain("B", {"c"}, {"a", "b"}));
      declare_version();
    }
    for (std::size_t count = 1 + pick(3); count > 0; --count) {
      std::string steps;
      for (std::size_t more = 1 + pick(3); more > 0; --more) steps += protocol_step();
      migrate(steps);
    }
  }

  /// With one more migration.
  std::string with(std::string_view steps) const {
    return fmt::format("{}migration Last from V{} to End {{ {} }}\n", text_, version_, steps);
  }

  std::string collaboration_step() {
    const std::string role = one_of({"A", "B"});
    const std::string name = one_of(names_);
    switch (pick(4)) {
      case 0: return fmt::format("swap_interceptors({}, {}, {});", role, name, one_of(names_));
      case 1: return fmt::format("merge_interceptors({}, {});", role, name);
      case 2: return fmt::format("drop_dead_interceptors({});", role);
      default: return fmt::format("split_interceptor({}, {}, x, after: {});", role, name, pick(2));
    }
  }

  std::string one_of(const Words& words) { return words[pick(words.size())]; }

 private:
  std::size_t pick(std::size_t count) { return generator_() % count; }

  void declare_version() {
    text_ += fmt::format(
        "protocol V{} {{ role A, B; prop p; "
        "message A -> B : a means {{p}}; A -> B : b; B -> A : [p] c; }}\n",
        version_);
  }

  void migrate(const std::string& body) {
    text_ +=
        fmt::format("migration M{1} from V{0} to V{1} {{ {2} }}\n", version_, version_ + 1, body);
    ++version_;
  }

  /// Only `B` answers over the wire, so no exchange goes on for ever.
  std::string chain(std::string_view role, const Words& sends, const Words& receipts) {
    std::string text = fmt::format("chain {} {{\n", role);
    for (std::size_t count = pick(6); count > 0; --count) {
      const bool sent = pick(2) == 0;
      const auto passage = [&](bool down) {
        return down ? "snd " + one_of(sends) : "rcv " + one_of(receipts);
      };
      text += "  on " + passage(sent);
      text += one_of({"", "", "", " if .n > 1"}) + " do {";
      for (std::size_t operations = 1 + pick(5) / 3; operations > 0; --operations) {
        const bool turns = sent == (role == "A") && pick(5) == 0;
        text += " " + passage(sent != turns);
        text += one_of({";", ";", " with { .n = .n + 1; };", " with { .n = .n * 2; };"});
      }
      text += " }\n";
    }
    return text + "}\n";
  }

  std::string protocol_step() {
    std::string& message = wire_[pick(wire_.size())];
    const std::string fresh = names_.emplace_back(fmt::format("m{}", names_.size()));
    if (pick(4) == 0) return fmt::format("add_message({{A -> B : {}}}, on: {});", fresh, message);
    return fmt::format("rename_message({}, {});", std::exchange(message, fresh), fresh);
  }

  std::mt19937 generator_;
  std::string text_;
  std::size_t version_ = 0;
  Words wire_{"a", "b", "c"};
  Words names_ = wire_;  ///< Of all versions.
};

/// What the simulator shows when agents of these versions send each of their messages twice.
Words behaviour(const std::string& text, const std::string& of_a, const std::string& of_b) {
  Scenario scenario(text, {"A=" + of_a, "B=" + of_b});
  const std::vector<Protocol>& versions = scenario.program().lineage().versions;
  for (const char* body : {R"({"n":0})", R"({"n":2})"}) {
    for (const auto& [role, version] : {std::pair("A", of_a), std::pair("B", of_b)}) {
      for (const Message& message : find_named(versions, version)->messages) {
        if (message.sender.text == role) scenario.send(role + (" " + message.name.text), body);
      }
    }
  }
  Words seen;
  for (const Happening& each : scenario.happenings()) {
    seen.push_back(fmt::format("{} at {}: {} {} {}", static_cast<int>(each.kind), each.at,
                               each.type, each.payload.body.text(), each.letter.error.code));
  }
  return seen;
}

/// As `apply` prints it, for a conversation that began on this version.
std::string up_to(const std::string& version, const std::string& text) {
  Lineage lineage = lineage_of(text);
  while (lineage.versions.back().name.text != version) {
    lineage.versions.pop_back();
    lineage.migrations.pop_back();
  }
  return print(lineage);
}

/// For agents of any versions, in a conversation of any version that both can speak.
void expect_alike(RandomLine& line, const std::string& before, const std::string& after) {
  SCOPED_TRACE(after);
  Words versions = names_in(lineage_of(after).versions);
  EXPECT_EQ(behaviour(after, "V0", "V0"), behaviour(before, "V0", "V0"));
  const std::string wire = line.one_of(versions);
  while (versions.back() != wire) versions.pop_back();
  const std::string of_a = line.one_of(versions);
  const std::string of_b = line.one_of(versions);
  EXPECT_EQ(behaviour(up_to(wire, after), of_a, of_b), behaviour(up_to(wire, before), of_a, of_b))
      << of_a << " and " << of_b << " over " << wire;
}

bool is_refused(const std::string& text) {
  return complaints(text).find("refused: ") != std::string::npos;
}

TEST(CollaborationProperties, NoRefactoringOfAChainChangesWhatTheSimulatorShows) {
  unsigned applied = 0;
  for (unsigned seed = 0; seed < seeds(); ++seed) {
    RandomLine line(seed);
    for (int attempt = 0; attempt < 4; ++attempt) {
      const std::string after = line.with(line.collaboration_step());
      if (is_refused(after)) continue;
      expect_alike(line, line.with(""), after);
      ++applied;
    }
  }
  EXPECT_GT(applied, seeds() / 2);
}

TEST(CollaborationProperties, TheOptimiserChangesNothingThatShowsAndLeavesNothingToDo) {
  for (unsigned seed = 0; seed < seeds(); ++seed) {
    RandomLine line(seed);
    const std::string optimised = line.with("optimise_chains();");
    expect_alike(line, line.with(""), optimised);
    const Lineage twice = lineage_of(line.with("optimise_chains(); optimise_chains();"));
    const Lineage once = lineage_of(optimised);
    for (std::size_t i = 0; i < once.migrations.size(); ++i) {
      EXPECT_EQ(twice.migrations[i].chains, once.migrations[i].chains) << optimised;
    }
    const std::string retired = line.with("optimise_chains(retire: true);");
    if (once.migrations.size() > 2) expect_alike(line, line.with(""), retired);
  }
}

TEST(CollaborationProperties, NeitherOldAgentsNorOpenConversationsCanTellHowFarAKillHasGone) {
  for (unsigned seed = 0; seed < seeds(); ++seed) {
    RandomLine line(seed);
    const std::string message = line.one_of({"a", "b", "c"});
    const std::string push = fmt::format("push_kill({});", message);
    const Words expected = behaviour(line.with(push), "V0", "V0");
    for (const std::string& step :
         {fmt::format("move_kill({}, {});", message == "c" ? "B" : "A", message),
          fmt::format("propagate_kill({});", message)}) {
      const std::string after = line.with(push + step);
      if (is_refused(after)) continue;
      EXPECT_EQ(behaviour(after, "V0", "V0"), expected) << after;
      EXPECT_EQ(behaviour(up_to("End", after), "V0", "V0"), expected) << after;
      const Words versions = names_in(lineage_of(after).versions);
      const std::string& open = versions[versions.size() - 2];
      const std::string speaks = line.one_of({versions.begin(), versions.end() - 1});
      EXPECT_EQ(behaviour(up_to(open, after), speaks, "V0"),
                behaviour(up_to(open, line.with(push)), speaks, "V0"))
          << after;
    }
  }
}

}  // namespace
}  // namespace reparley::testing
