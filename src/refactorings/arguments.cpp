#include "refactorings/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "refactorings/refactoring.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

[[noreturn]] void malformed(std::string message, Place place, std::string fix = "") {
  throw Refusal({"bad-step", std::move(message), std::move(place), std::move(fix)});
}

template <class Form>
const Form* form_of(const Argument& argument) {
  const auto* expression = std::get_if<Expression>(&argument);
  return expression != nullptr ? std::get_if<Form>(&expression->form) : nullptr;
}

std::optional<std::string> bare_word(const Argument& argument) {
  const auto* path = form_of<Path>(argument);
  if (path == nullptr || path->root != Path::Root::variable || !path->steps.empty()) return {};
  return path->name;
}

std::optional<std::string> quoted_word(const Argument& argument) {
  const auto* literal = form_of<Literal>(argument);
  const auto text = literal != nullptr ? literal->value.as_string() : std::nullopt;
  if (!text || text->empty() || printable(*text) != *text) return {};
  return composed(*text);
}

const Place& place_of(const Argument& argument) {
  const auto* message = std::get_if<Message>(&argument);
  return message != nullptr ? message->name.place : std::get<Expression>(argument).place;
}

std::string count_wanted(const Parameters& parameters) {
  const std::string fewest = counted(parameters.fewest, "argument");
  return parameters.most == parameters.fewest ? fewest : "at least " + fewest;
}

}  // namespace

Arguments::Arguments(const Step& step, const Refactoring& refactoring)
    : step_(step),
      usage_(fmt::format("write {}({})", refactoring.name, refactoring.parameters.usage)) {
  const Parameters& parameters = refactoring.parameters;
  const std::size_t count = step.arguments.size();
  if (count < parameters.fewest || count > parameters.most) {
    malformed(fmt::format("it takes {}, not {}", count_wanted(parameters), count), step.place,
              usage_);
  }
  const std::vector<std::string> known(parameters.options.begin(), parameters.options.end());
  for (const Option& given : step.options) {
    const std::string name = lower_case(given.name.text);
    if (std::ranges::find(known, name) == known.end()) {
      malformed(fmt::format("it has no option `{}`", given.name.text), given.name.place,
                known.empty() ? usage_ : suggest(name, known));
    }
    if (option(name) != &given.value) {
      malformed(fmt::format("the option `{}` is given twice", name), given.name.place);
    }
  }
}

std::span<const Argument> Arguments::from(std::size_t index) const {
  return std::span(step_.arguments).subspan(index);
}

const Argument* Arguments::option(std::string_view name) const {
  for (const Option& given : step_.options) {
    if (lower_case(given.name.text) == name) return &given.value;
  }
  return nullptr;
}

const Argument& Arguments::required_option(std::string_view name) const {
  if (const Argument* value = option(name)) return *value;
  malformed(fmt::format("it needs the option `{}:`", name), step_.place, usage_);
}

std::optional<Name> name_in(const Argument& argument) {
  if (const auto* message = std::get_if<Message>(&argument)) return message->name;
  if (const auto word = bare_word(argument)) return Name{*word, place_of(argument)};
  if (const auto word = quoted_word(argument)) return Name{*word, place_of(argument)};
  return std::nullopt;
}

Name as_name(const Argument& argument) {
  const auto name = name_in(argument);
  if (name && !std::holds_alternative<Message>(argument)) return *name;
  malformed("expected a name here", place_of(argument),
            name ? "" : "a name that is no identifier goes in double quotes");
}

std::vector<Name> as_names(const Argument& argument) {
  const auto* list = form_of<ListExpression>(argument);
  if (list == nullptr) return {as_name(argument)};
  std::vector<Name> names;
  names.reserve(list->elements.size());
  for (const Expression& element : list->elements) names.push_back(as_name(element));
  return names;
}

bool is_keyword(const Argument& argument, std::string_view word) {
  return lower_case(bare_word(argument).value_or("")) == word;
}

}  // namespace reparley
