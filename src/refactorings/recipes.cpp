#include "refactorings/recipes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "protocols/vocabulary.hpp"
#include "refactorings/catalogue.hpp"
#include "refactorings/refusal.hpp"
#include "refactorings/substitution.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

constexpr std::size_t most_nesting = 32;
constexpr std::size_t most_steps = 10'000;

[[noreturn]] void misused(const Recipe& recipe, const std::string& problem, const Place& place) {
  std::string usage;
  for (const Name& each : recipe.parameters) usage += (usage.empty() ? "" : ", ") + each.text;
  throw Refusal({"bad-step", fmt::format("{}: {}", recipe.name.text, problem), place,
                 fmt::format("write {}({})", recipe.name.text, usage)});
}

/// An argument is given by its position, or as an option with its parameter's name.
Bindings bindings_of(const Step& step, const Recipe& recipe) {
  const std::size_t given = step.arguments.size() + step.options.size();
  if (given != recipe.parameters.size()) {
    misused(
        recipe,
        fmt::format("it takes {}, not {}", counted(recipe.parameters.size(), "argument"), given),
        step.place);
  }
  Bindings bindings;
  for (std::size_t i = 0; i < step.arguments.size(); ++i) {
    bindings[recipe.parameters[i].text] = &step.arguments[i];
  }
  for (const auto& [name, value] : step.options) {
    if (find_named(recipe.parameters, name.text) == nullptr) {
      misused(recipe, fmt::format("it has no parameter `{}`", name.text), name.place);
    }
    if (!bindings.emplace(name.text, &value).second) {
      misused(recipe, fmt::format("`{}` is given twice", name.text), name.place);
    }
  }
  return bindings;
}

void check_names(const std::vector<Recipe>& recipes, Diagnostics& diagnostics) {
  Vocabulary names("refactoring", "the specification");
  for (const Recipe& recipe : recipes) {
    names.declare(recipe.name, diagnostics);
    if (find_refactoring(recipe.name.text) != nullptr) {
      diagnostics.add({"duplicate-name",
                       fmt::format("the library has a refactoring `{}`", recipe.name.text),
                       recipe.name.place, "choose another name"});
    }
    Vocabulary parameters("parameter", fmt::format("refactoring `{}`", recipe.name.text));
    for (const Name& parameter : recipe.parameters) parameters.declare(parameter, diagnostics);
  }
}

class Expander {
 public:
  /// Checks every recipe, used or not.
  explicit Expander(const std::vector<Recipe>& recipes) {
    for (const Recipe& recipe : recipes) recipes_[recipe.name.text] = &recipe;
    for (const Recipe& recipe : recipes) nesting_of(recipe, recipe.name.place);
  }

  void expand(Step step, std::vector<Step>& steps) {
    const Recipe* recipe = recipe_of(step);
    if (recipe == nullptr) {
      steps.push_back(std::move(step));
      return;
    }
    const Bindings bindings = bindings_of(step, *recipe);
    for (const Step& inner : recipe->steps) {
      if (++steps_made_ > most_steps) {
        throw Refusal(
            {"limit",
             fmt::format("the file's own refactorings come to more than {} steps", most_steps),
             step.place});
      }
      expand(substitution_.apply(inner, bindings, step.place), steps);
    }
  }

 private:
  /// Null for one of the library.
  const Recipe* recipe_of(const Step& step) const {
    const Name& name = step.refactoring;
    if (const auto found = recipes_.find(name.text); found != recipes_.end()) return found->second;
    if (find_refactoring(name.text) != nullptr) return nullptr;
    std::vector<std::string> known;
    known.reserve(recipes_.size() + catalogue().size());
    for (const auto& [each, recipe] : recipes_) known.push_back(each);
    for (const Refactoring& each : catalogue()) known.emplace_back(each.name);
    throw Refusal({"unknown-name", fmt::format("{}: there is no such refactoring", name.text),
                   name.place, suggest(name.text, known)});
  }

  /// How many recipes lie inside one another, from this one down.
  std::size_t nesting_of(const Recipe& recipe, const Place& use) {
    if (std::ranges::find(open_, &recipe) != open_.end()) {
      const std::string through =
          open_.back() == &recipe ? "" : fmt::format(", through `{}`", open_.back()->name.text);
      throw Refusal(
          {"bad-step", fmt::format("`{}` uses itself{}", recipe.name.text, through), use});
    }
    const auto known = nesting_.find(&recipe);
    if (open_.size() + (known != nesting_.end() ? known->second : 1) > most_nesting) {
      throw Refusal({"limit",
                     fmt::format("refactorings use one another more than {} deep", most_nesting),
                     use});
    }
    if (known != nesting_.end()) return known->second;
    open_.push_back(&recipe);
    std::size_t below = 0;
    for (const Step& step : recipe.steps) {
      if (const Recipe* inner = recipe_of(step)) {
        below = std::max(below, nesting_of(*inner, step.place));
      }
    }
    open_.pop_back();
    return nesting_[&recipe] = below + 1;
  }

  std::map<std::string, const Recipe*> recipes_;
  std::map<const Recipe*, std::size_t> nesting_;
  std::vector<const Recipe*> open_;
  Substitution substitution_;
  std::size_t steps_made_ = 0;
};

}  // namespace

std::optional<Specification> expand_recipes(Specification specification, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.errors();
  check_names(specification.recipes, diagnostics);
  if (diagnostics.errors() > errors) return std::nullopt;
  try {
    Expander expander(specification.recipes);
    for (Migration& migration : specification.migrations) {
      for (Step& step : std::exchange(migration.steps, {})) {
        expander.expand(std::move(step), migration.steps);
      }
    }
  } catch (const Refusal& refusal) {
    diagnostics.add(refusal.diagnostic());
    return std::nullopt;
  }
  specification.recipes.clear();
  return specification;
}

}  // namespace reparley
