#include "refactorings/protocol/tag.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocols/evaluator.hpp"
#include "protocols/notation.hpp"
#include "refactorings/protocol/phrases.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley::library {
namespace {

using namespace phrases;

/// A meaning's condition reads only the body.
class Nowhere : public Environment {
 public:
  Instant now() override { return {}; }
  std::uint64_t random_bits() override { return 0; }
  void log(std::string_view /*line*/) override {}
};

bool holds_for(const Expression& condition, const std::string& tag, const Json& value) {
  const Payload payload{Json::empty_object().with(tag, value)};
  const Variables none;
  Nowhere nowhere;
  const auto truth = holds(condition, {payload, none, none, nowhere});
  if (!truth) refuse(truth.error().message, "", condition.place);
  return *truth;
}

/// False if the type has other values than those that it lists.
bool list_values(const Type& type, std::vector<Json>& values) {
  switch (type.kind) {
    case Type::Kind::literal: values.push_back(type.literal); return true;
    case Type::Kind::boolean:
      values.insert(values.end(), {Json::boolean(false), Json::boolean(true)});
      return true;
    case Type::Kind::choice:
      return std::ranges::all_of(type.parts, [&](auto& part) { return list_values(part, values); });
    default: return false;
  }
}

std::vector<Json> declared_values(const std::string& tag, const Message& tagged) {
  const Field* declared = find_named(tagged.fields, tag);
  if (declared == nullptr) {
    refuse(fmt::format("`{}` declares no field `{}`", tagged.name.text, tag),
           suggest(tag, names_in(tagged.fields)));
  }
  std::vector<Json> values;
  if (declared->optional || !list_values(declared->type, values)) {
    refuse(fmt::format("`{}` must require `{}`, and list its values", tagged.name.text, tag),
           fmt::format(R"(declare it as {}: "a" | "b")", key_to_text(tag)));
  }
  return values;
}

Passage passage_of(const Variant& variant, const Passage& tagged) {
  return tagged.direction == Direction::snd ? snd(variant.message) : rcv(variant.message);
}

}  // namespace

std::string as_key(const Argument& argument) {
  const Path path = as_path(argument);
  if (path.steps.empty() || path != field(path.steps.front().key)) {
    refuse(fmt::format("`{}` is not a field at the top of the body", to_text(path)),
           "move it there with rename_field", place_of(argument));
  }
  return path.steps.front().key;
}

ObjectExpression as_table(const Argument& argument) {
  const Expression expression = as_expression(argument);
  const auto* table = std::get_if<ObjectExpression>(&expression.form);
  if (table == nullptr || table->keys.size() < 2) {
    malformed("expected two or more values, each with its message", expression.place,
              R"(such as {"ok": accept, "no": reject})");
  }
  return *table;
}

std::vector<Json> values_of(const ObjectExpression& table, const std::string& tag,
                            const Message& tagged) {
  std::vector<Json> unlisted = declared_values(tag, tagged);
  const auto spelling = [](const Json& value) {
    return value.as_string().value_or(std::string(value.text()));
  };
  std::vector<Json> values;
  for (const Name& key : table.keys) {
    const auto value = std::ranges::find(unlisted, key.text, spelling);
    if (value == unlisted.end()) {
      refuse(fmt::format("`{}` of `{}` is never `{}`", tag, tagged.name.text, key.text), "",
             key.place);
    }
    values.push_back(*value);
    std::erase(unlisted, values.back());
  }
  if (!unlisted.empty()) {
    refuse(fmt::format("no message stands for `{}` with the `{}` {}", tagged.name.text, tag,
                       unlisted.front().text()));
  }
  return values;
}

Message given_tag(Message tagged, const std::string& tag, const Json& value) {
  std::erase_if(tagged.fields, [&](const Field& each) { return each.name.text == tag; });
  for (const ConditionalMeaning& each : std::exchange(tagged.conditional_meanings, {})) {
    const auto keys = keys_read_by(each.condition);
    if (!keys.contains(tag) && !keys.contains("")) {
      tagged.conditional_meanings.push_back(each);
    } else if (keys.size() > 1 || keys.contains("")) {
      refuse(fmt::format("whether `{}` means `{}` depends on more than `{}`", tagged.name.text,
                         to_text(each.meaning), tag));
    } else if (holds_for(each.condition, tag, value) &&
               std::ranges::count(tagged.meanings, each.meaning) == 0) {
      tagged.meanings.push_back(each.meaning);
    }
  }
  return tagged;
}

Expression has_tag(const std::string& tag, const Json& value) {
  return computed(Operator::equal, value_of(field(tag)), value_of(value));
}

Interceptor untagging(const Passage& tagged, const std::string& tag, const Variant& variant) {
  return {.trigger = tagged,
          .condition = has_tag(tag, variant.value),
          .operations = {Emission{passage_of(variant, tagged), {{field(tag)}}}}};
}

Interceptor tagging(const Variant& variant, const std::string& tag, const Passage& tagged) {
  return {.trigger = passage_of(variant, tagged),
          .operations = {Emission{
              tagged, {with_room_for({tag}, body()), {field(tag), value_of(variant.value)}}}}};
}

}  // namespace reparley::library
