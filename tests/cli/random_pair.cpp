#include "cli/random_pair.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/commands/plan.hpp"
#include "dsl/printer.hpp"
#include "refactorings/migration_runner.hpp"
#include "testing/specification.hpp"

namespace reparley::testing {

RandomPair::RandomPair(unsigned seed, std::size_t steps) : generator_(seed) {
  source_ = random_protocol();
  last_ = parsed(source_).protocols.front();
  while (steps > 0) {
    if (try_step(random_step())) --steps;
  }
}

std::string RandomPair::unplanned() {
  // Not `std::shuffle`, which differs from one standard library to the next.
  for (std::size_t i = last_.messages.size(); i > 1; --i) {
    std::swap(last_.messages[i - 1], last_.messages[pick(i)]);
  }
  return source_ + print(Specification{.protocols = {last_}}) + "migration M from Old to New {}\n";
}

std::string RandomPair::random_protocol() {
  constexpr std::string_view roles = "ABC";
  std::string text = "protocol Old { role A, B, C; prop p0, p1, p2, p3, q0, q1, q2, q3; message\n";
  for (std::size_t i = 0, count = 2 + pick(3); i < count; ++i) {
    const std::size_t sender = pick(3);
    const char receiver = roles[(sender + 1 + pick(2)) % 3];
    const std::string after = i > 0 && pick(2) == 0 ? fmt::format(" & p{}", pick(i)) : "";
    const std::string fields = pick(2) == 0 ? fmt::format("(a{0}: string, b{0}: number)", i) : "";
    const std::string more = pick(2) == 0 ? fmt::format(", q{}", i) : "";
    text += fmt::format("{0} -> {1} : [!p{2}{3}] m{2}{4} means {{p{2}{5}}};\n", roles[sender],
                        receiver, i, after, fields, more);
  }
  return text + "}\n";
}

/// Many are refused, or do not verify.
std::string RandomPair::random_step() {
  const std::string role = any_role();
  const std::string message = any_message().name.text;
  const std::string name = fresh("n");
  switch (pick(12)) {
    case 0: return fmt::format("add_role({})", fresh("R"));
    case 1: return fmt::format("map_role({}, {})", role, fresh("R"));
    case 2: return fmt::format("remove_role({})", role);
    case 3: return fmt::format("rename_message({}, {})", message, name);
    case 4: return relay();
    case 5:
    case 6: return fmt::format("add_middleman({0}, {1}a, {1}b, via: {2})", message, name, role);
    case 7: return split();
    case 8: return join(false);
    case 9: return join(true);
    case 10: return fmt::format("remove_message({})", message);
    default: return fmt::format("weaken_guard({}, true)", message);
  }
}

std::string RandomPair::relay() {
  const Message& cue = any_message();
  const std::string starter = (pick(2) == 0 ? cue.sender : cue.receiver).text;
  const std::string partner = any_role();
  const std::string name = fresh("n");
  const std::string back =
      pick(2) == 0 ? "" : fmt::format("{{{} -> {} : {}b}}, ", partner, starter, name);
  return fmt::format("add_message({{{} -> {} : {}a}}, {}on: {})", starter, partner, name, back,
                     pick(2) == 0 ? "init" : cue.name.text);
}

std::string RandomPair::split() {
  const Message& whole = any_message();
  Message first = whole;
  Message second{.name = {fresh("n")}, .sender = whole.sender, .receiver = whole.receiver};
  first.name.text = fresh("n");
  if (first.meanings.size() > 1) {
    second.meanings.push_back(first.meanings.back());
    first.meanings.pop_back();
  }
  if (first.fields.size() > 1) {
    second.fields.push_back(first.fields.back());
    first.fields.pop_back();
  }
  return fmt::format("split_message({}, {{{}}}, {{{}}})", whole.name.text, to_text(first),
                     to_text(second));
}

std::string RandomPair::join(bool in_a_row) {
  const std::string first = any_message().name.text;
  const std::string second = any_message().name.text;
  const std::string name = fresh("n");
  return in_a_row ? fmt::format("remove_middleman({}, {}, {}, retire: true)", first, second, name)
                  : fmt::format("merge_message({}, {}, {})", first, second, name);
}

bool RandomPair::try_step(const std::string& step) {
  const std::string steps = steps_ + step + ";\n";
  Diagnostics diagnostics;
  const auto lineage = run_migrations(
      parsed(fmt::format("{}migration M from Old to New {{ {} }}", source_, steps)), diagnostics);
  if (!lineage || lineage->versions.back().messages.empty()) return false;
  if (!plan_verifier({.bound = Bound()})(*lineage)) return false;
  steps_ = steps;
  last_ = lineage->versions.back();
  return true;
}

}  // namespace reparley::testing
