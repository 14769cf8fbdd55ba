#include "dsl/printer_inline.hpp"

#include <fmt/format.h>

#include <string>
#include <variant>
#include <vector>

#include "dsl/printer.hpp"
#include "protocols/notation.hpp"
#include "support/overloaded.hpp"
#include "support/unicode.hpp"

// What is printed on one line: interceptors and steps.
namespace reparley {
namespace {

/// `{ a; b; }`
template <class Item>
std::string block_of(const std::vector<Item>& items, std::string (*item_to_text)(const Item&)) {
  if (items.empty()) return "{}";
  std::string text = "{ ";
  for (const Item& item : items) text.append(item_to_text(item)) += "; ";
  return text + "}";
}

std::string edit_to_text(const Edit& edit) {
  if (!edit.value) return "del " + to_text(edit.target);
  return fmt::format("{} = {}", to_text(edit.target), to_text(*edit.value));
}

struct OperationWriter {
  std::string operator()(const Emission& emission) const {
    std::string text = to_text(emission.passage);
    if (const auto& each = emission.each) {
      text += fmt::format(" for {} in {}", to_text(each->variable), to_text(each->list));
    }
    return emission.edits.empty() ? text : text + " with " + block_of(emission.edits, edit_to_text);
  }

  std::string operator()(const Assignment& assignment) const {
    return fmt::format("set {} = {}", to_text(assignment.variable), to_text(assignment.value));
  }

  std::string operator()(const Invocation& invocation) const {
    return "call " + to_text(invocation.call);
  }

  std::string operator()(const Failure& failure) const {
    return fmt::format("error {}", Json::string(failure.text).text());
  }

  std::string operator()(const Keep& keep) const {
    return "keep " + to_text(keep.slot) + (keep.within ? " within " + to_text(*keep.within) : "");
  }

  std::string operator()(const Take& take) const {
    return fmt::format("take {} as {}", to_text(take.slot), to_text(take.variable));
  }

  std::string operator()(const Timing& timing) const {
    if (!timing.after) return "stop " + to_text(timing.timer);
    return fmt::format("start {} after {}", to_text(timing.timer), to_text(*timing.after));
  }

  std::string operator()(const Put& put) const {
    return fmt::format("put {}[{}] = {}", to_text(put.table), to_text(put.key), to_text(put.value));
  }

  std::string operator()(const Absorb& /*absorb*/) const { return "absorb"; }
};

std::string operation_to_text(const Operation& operation) {
  return std::visit(OperationWriter{}, operation);
}

std::string trigger_to_text(const Interceptor& interceptor) {
  const bool timed = interceptor.kind == Interceptor::Kind::timeout;
  return timed ? "timeout " + to_text(interceptor.trigger.message) : to_text(interceptor.trigger);
}

std::string reaction_to_text(const Interceptor& reaction) {
  const std::vector<Operation>& operations = reaction.operations;
  return fmt::format("on {}{} do {}", trigger_to_text(reaction),
                     reaction.condition ? " if " + to_text(*reaction.condition) : "",
                     operations.size() == 1 ? operation_to_text(operations.front()) + ";"
                                            : block_of(operations, operation_to_text));
}

std::string in_braces(std::string statement) {
  if (statement.ends_with(';')) statement.pop_back();
  return fmt::format("{{{}}}", statement);
}

std::string argument_to_text(const Argument& argument) {
  return std::visit(Overloaded{[](const Expression& expression) { return to_text(expression); },
                               [](const Type& type) { return to_text(type); },
                               [](const auto& statement) { return in_braces(to_text(statement)); }},
                    argument);
}

/// After a bare `type:` only a type is read.
std::string option_to_text(const Option& option) {
  const std::string& name = option.name.text;
  const bool misleads = lower_case(name) == "type" && !std::holds_alternative<Type>(option.value);
  return fmt::format("{}: {}",
                     misleads ? std::string(Json::string(name).text()) : to_text(option.name),
                     argument_to_text(option.value));
}

}  // namespace

std::string to_text(const Interceptor& interceptor) {
  const bool kills = interceptor.kind == Interceptor::Kind::kill;
  return (interceptor.by_agent ? "agent " : "") +
         (kills ? fmt::format("kill {};", to_text(interceptor.trigger))
                : reaction_to_text(interceptor));
}

std::vector<std::string> dsl::arguments_to_text(const Step& step) {
  std::vector<std::string> texts;
  texts.reserve(step.arguments.size() + step.options.size());
  for (const Argument& argument : step.arguments) texts.push_back(argument_to_text(argument));
  for (const Option& option : step.options) texts.push_back(option_to_text(option));
  return texts;
}

std::string to_text(const Step& step) {
  return fmt::format("{}({})", to_text(step.refactoring),
                     fmt::join(dsl::arguments_to_text(step), ", "));
}

}  // namespace reparley
