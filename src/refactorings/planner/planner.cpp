#include "refactorings/planner/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <span>
#include <utility>

#include "refactorings/editor.hpp"
#include "refactorings/first_draft.hpp"
#include "refactorings/migration_order.hpp"
#include "refactorings/migration_runner.hpp"
#include "refactorings/planner/obstacles.hpp"
#include "refactorings/planner/steps.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

using namespace planner;

constexpr std::size_t most_role_readings = 8;
constexpr std::size_t most_readings = 200;
constexpr std::size_t most_rivals_tried = 24;
constexpr std::size_t effort_for_covers = 400'000;

/// Each reading copies and checks the protocols, so large ones get fewer readings.
constexpr std::size_t bytes_for_readings = std::size_t{64} * 1024 * 1024;

/// One reading of the roles, and what can be made of the messages under it.
struct Casting {
  RoleReading roles;
  Difference difference;
  std::vector<Choice> choices;
};

struct Reading {
  const Casting* casting = nullptr;
  Cover cover;

  std::vector<Step> steps(const std::vector<DroppedFact>& facts) const {
    std::vector<const Choice*> chosen;
    chosen.reserve(cover.tiles.size());
    for (const std::size_t tile : cover.tiles) chosen.push_back(&casting->choices[tile]);
    return steps_for(casting->roles, facts, casting->difference, chosen);
  }
};

Diagnostic first_error(const Diagnostics& diagnostics) {
  return *std::ranges::find(diagnostics.all(), Severity::error, &Diagnostic::severity);
}

class Planner {
 public:
  Planner(const Specification& specification, const Migration& migration,
          const PlanVerifier& verifier)
      : specification_(specification), migration_(migration), verifier_(verifier) {}

  Result<Plan, NoPlan> run(std::size_t rivals) {
    try {
      if (find_readings()) return try_readings(rivals);
    } catch (const Refusal& refusal) {
      Diagnostic diagnostic = refusal.diagnostic();
      diagnostic.place = migration_.name.place;
      failure_.obstacles.add(std::move(diagnostic));
    }
    return std::move(failure_);
  }

 private:
  /// The version that the migration starts from. Leaves in `trial_` the line up to its end.
  std::optional<Protocol> source() {
    Diagnostics& obstacles = failure_.obstacles;
    const std::vector<const Migration*> line = order_migrations(specification_, obstacles);
    if (line.empty()) return std::nullopt;
    trial_ = {.protocols = specification_.protocols, .recipes = specification_.recipes};
    for (auto each = line.begin(); *each != &migration_; ++each)
      trial_.migrations.push_back(**each);
    auto before = last_version(trial_.migrations.empty() ? alone(migration_.source) : trial_);
    trial_.migrations.push_back(migration_);
    return before;
  }

  Specification alone(const Name& protocol) const {
    return {.protocols = {*find_named(specification_.protocols, protocol.text)}};
  }

  std::optional<Protocol> last_version(const Specification& specification) {
    Diagnostics diagnostics;
    auto lineage = run_migrations(specification, diagnostics);
    if (lineage) return std::move(lineage->versions.back());
    report_errors(diagnostics, [](const Diagnostic& /*any*/) { return true; });
    return std::nullopt;
  }

  template <class Test>
  void report_errors(const Diagnostics& diagnostics, Test matters) {
    for (const Diagnostic& each : diagnostics.all()) {
      if (each.severity == Severity::error && matters(each)) failure_.obstacles.add(each);
    }
  }

  /// With no steps the target is missed, but nothing else may be wrong.
  bool makes_sense() {
    Diagnostics diagnostics;
    run_migrations(trial_, diagnostics);
    report_errors(diagnostics, [](const Diagnostic& each) { return !is_refusal(each); });
    return failure_.obstacles.errors() == 0;
  }

  bool find_readings() {
    const auto before = source();
    const auto target = before ? last_version(alone(migration_.target)) : std::nullopt;
    if (!target || !makes_sense()) return false;
    const std::size_t affordable =
        1 + (bytes_for_readings / (1 + footprint(*before) + footprint(*target)));
    Allowance allowance(usual_allowance);
    Draft first = first_draft(migration_, *before, &*target, allowance);
    dropped_ = drop_facts(first);
    for (RoleReading& roles :
         role_readings(first.protocol, *target, std::min(most_role_readings, affordable))) {
      Draft draft = first;
      rename_roles(draft, roles.renamed);
      Difference difference = difference_of(draft.protocol, *target);
      std::vector<Choice> choices = choices_for(difference);
      add_readings(castings_.emplace_back(
          Casting{std::move(roles), std::move(difference), std::move(choices)}));
    }
    std::ranges::stable_sort(readings_, {}, [](const Reading& each) { return each.cover.cost; });
    readings_.resize(std::min({readings_.size(), most_readings, affordable}));
    return true;
  }

  void add_readings(const Casting& casting) {
    const auto& [roles, difference, choices] = casting;
    std::vector<Tile> tiles;
    tiles.reserve(choices.size());
    for (const Choice& choice : choices) tiles.push_back(tile_of(choice, difference));
    const std::size_t role_steps = roles.renamed.size() + roles.added.size() + roles.removed.size();
    const std::size_t items = difference.gone.size() + difference.fresh.size();
    for (Cover& cover : cheapest_covers(items, tiles, most_readings, effort_for_covers)) {
      cover.cost += step_cost * static_cast<int>(role_steps);
      readings_.push_back({&casting, std::move(cover)});
    }
  }

  Result<std::string, Diagnostic> verify(const std::vector<Step>& steps) {
    trial_.migrations.back().steps = steps;
    Diagnostics diagnostics;
    auto lineage = run_migrations(trial_, diagnostics);
    if (!lineage) return first_error(diagnostics);
    return verifier_(std::move(*lineage));
  }

  Result<Plan, NoPlan> try_readings(std::size_t rivals) {
    std::optional<Diagnostic> first_fault;
    for (std::size_t i = 0; i < readings_.size(); ++i) {
      std::vector<Step> steps = readings_[i].steps(dropped_);
      const auto verdict = verify(steps);
      if (verdict) return Plan{std::move(steps), *verdict, rivals_of(i, rivals)};
      if (!first_fault) {
        first_fault = verdict.error();
        failure_.likeliest = std::move(steps);
      }
      if (verdict.error().code != "limit") continue;
      if (i > 0) report_fault(*first_fault, i);
      failure_.obstacles.add(verdict.error());
      return std::move(failure_);
    }
    report_unaccounted();
    if (first_fault) report_fault(*first_fault, readings_.size());
    return std::move(failure_);
  }

  std::vector<std::vector<Step>> rivals_of(std::size_t chosen, std::size_t count) {
    std::vector<std::vector<Step>> rivals;
    const std::span later = std::span(readings_).subspan(chosen + 1);
    for (const Reading& reading : later.first(std::min(most_rivals_tried, later.size()))) {
      if (rivals.size() == count) break;
      if (reading.cover.cost > readings_[chosen].cover.cost + step_cost - doubt_cost) break;
      std::vector<Step> steps = reading.steps(dropped_);
      if (verify(steps)) rivals.push_back(std::move(steps));
    }
    return rivals;
  }

  void report_unaccounted() {
    const Casting& casting = readings_.empty() ? castings_.front() : *readings_.front().casting;
    explain_unaccounted(casting.difference, casting.choices, failure_.obstacles);
    if (readings_.empty() && failure_.obstacles.errors() == 0) {
      failure_.obstacles.add({"refused", "no reading was found that accounts for every message",
                              migration_.name.place, "write the steps by hand"});
    }
  }

  void report_fault(const Diagnostic& fault, std::size_t tried) {
    failure_.obstacles.add(
        {"refused",
         fmt::format("of {} tried, none verifies; the likeliest fails with `{}`: {}",
                     counted(tried, "reading"), fault.code, fault.message),
         fault.place.file ? fault.place : migration_.name.place, fault.fix});
  }

  const Specification& specification_;
  const Migration& migration_;
  const PlanVerifier& verifier_;
  Specification trial_;
  std::vector<DroppedFact> dropped_;
  std::deque<Casting> castings_;  ///< Readings point into it.
  std::vector<Reading> readings_;
  NoPlan failure_;
};

}  // namespace

bool awaits_plan(const Migration& migration, const Specification& specification) {
  return migration.steps.empty() && migration.chains.empty() &&
         find_named(specification.protocols, migration.target.text) != nullptr;
}

Result<Plan, NoPlan> plan_migration(const Specification& specification, const Migration& migration,
                                    const PlanVerifier& verifier, std::size_t rivals) {
  return Planner(specification, migration, verifier).run(rivals);
}

}  // namespace reparley
