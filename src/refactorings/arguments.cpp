#include "refactorings/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocols/notation.hpp"
#include "refactorings/refactoring.hpp"
#include "refactorings/refusal.hpp"
#include "support/overloaded.hpp"
#include "support/spelling.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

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

/// `CREATE(K)` and its kin, which an expression holds as calls.
Formula formula_of(const Call& call, const Place& place) {
  using enum Action;
  for (const Action action : {set, clear, create, transfer, release, cancel}) {
    if (lower_case(to_text(action)) != lower_case(call.procedure.text)) continue;
    if (call.arguments.size() != 1) break;
    const Name subject = as_name(call.arguments.front());
    if (action == clear) return Formula::negation_of(Formula::of({set, subject}));
    return Formula::of({action, subject});
  }
  malformed("expected a proposition, or an event of one commitment", place, "such as CREATE(K)");
}

Formula formula_of(const Computation& computation, const Place& place) {
  using enum Formula::Kind;
  if (computation.op == Operator::logical_not) {
    return Formula::negation_of(as_formula(computation.operands.front()));
  }
  if (computation.op != Operator::logical_and && computation.op != Operator::logical_or) {
    malformed("a formula has no operators but `&`, `|` and `!`", place);
  }
  Formula row{.kind = computation.op == Operator::logical_and ? conjunction : disjunction};
  for (const Expression& operand : computation.operands) {
    Formula part = as_formula(operand);
    if (part.kind == row.kind) {
      std::ranges::move(part.operands, std::back_inserter(row.operands));
    } else {
      row.operands.push_back(std::move(part));
    }
  }
  return row;
}

std::string count_wanted(const Parameters& parameters) {
  std::string fewest = counted(parameters.fewest, "argument");
  if (parameters.most == parameters.fewest) return fewest;
  if (parameters.most == Parameters::any_number) return "at least " + fewest;
  return fmt::format("from {} to {} arguments", parameters.fewest, parameters.most);
}

}  // namespace

void malformed(std::string message, Place place, std::string fix) {
  throw Refusal({"bad-step", std::move(message), std::move(place), std::move(fix)});
}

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

bool Arguments::flag(std::string_view name) const {
  const Argument* value = option(name);
  return value != nullptr && as_boolean(*value);
}

Place place_of(const Argument& argument) {
  return std::visit(Overloaded{[](const Message& message) { return message.name.place; },
                               [](const Commitment& commitment) { return commitment.name.place; },
                               [](const Type& type) { return type.alias.value_or(Name{}).place; },
                               [](const auto& other) { return other.place; }},
                    argument);
}

std::optional<Name> name_in(const Argument& argument) {
  if (const auto* message = std::get_if<Message>(&argument)) return message->name;
  if (const auto* commitment = std::get_if<Commitment>(&argument)) return commitment->name;
  if (const auto word = bare_word(argument)) return Name{*word, place_of(argument)};
  if (const auto word = quoted_word(argument)) return Name{*word, place_of(argument)};
  return std::nullopt;
}

Name as_name(const Argument& argument) {
  const auto name = name_in(argument);
  if (name && std::holds_alternative<Expression>(argument)) return *name;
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

Expression as_expression(const Argument& argument) {
  if (const auto* expression = std::get_if<Expression>(&argument)) return *expression;
  malformed("expected an expression here", place_of(argument));
}

Path as_path(const Argument& argument) {
  const auto* path = form_of<Path>(argument);
  if (path != nullptr && path->root != Path::Root::variable) return *path;
  const auto word = bare_word(argument);
  malformed("expected a field here", place_of(argument),
            word ? fmt::format("did you mean `.{}`?", *word) : "such as .amount");
}

Formula as_formula(const Argument& argument) {
  const Place place = place_of(argument);
  if (const auto* call = form_of<Call>(argument)) return formula_of(*call, place);
  if (const auto* computation = form_of<Computation>(argument)) {
    return formula_of(*computation, place);
  }
  const auto* list = form_of<ListExpression>(argument);
  if (list != nullptr && list->elements.size() == 1) return as_formula(list->elements.front());
  const auto* literal = form_of<Literal>(argument);
  if (const auto truth = literal != nullptr ? literal->value.as_boolean() : std::nullopt) {
    return {.kind = *truth ? Formula::Kind::truth : Formula::Kind::falsity};
  }
  if (bare_word(argument) || quoted_word(argument)) {
    return Formula::of({Action::set, as_name(argument)});
  }
  malformed("expected a formula here", place, "such as paid & !CANCEL(K)");
}

Duration as_duration(const Argument& argument) {
  const auto word = quoted_word(argument);
  if (!word) malformed("expected a duration here", place_of(argument), "such as 30s or 2d");
  const auto duration = parse_duration(*word);
  if (!duration) malformed(duration.error().message, place_of(argument));
  return *duration;
}

bool as_boolean(const Argument& argument) {
  const auto* literal = form_of<Literal>(argument);
  const auto truth = literal != nullptr ? literal->value.as_boolean() : std::nullopt;
  if (!truth) malformed("expected `true` or `false` here", place_of(argument));
  return *truth;
}

Interceptor as_interceptor(const Argument& argument) {
  if (const auto* interceptor = std::get_if<Interceptor>(&argument)) return *interceptor;
  malformed("expected a reaction here", place_of(argument), "such as {on snd a do snd b;}");
}

bool is_keyword(const Argument& argument, std::string_view word) {
  return lower_case(bare_word(argument).value_or("")) == word;
}

}  // namespace reparley
