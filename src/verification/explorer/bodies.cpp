#include "verification/explorer/bodies.hpp"

#include <set>
#include <string>

#include "protocols/traversal.hpp"
#include "protocols/unknown.hpp"

namespace reparley::explorer {
namespace {

/// Fields past this many bodies stay unknown, which can add findings but never hide one.
constexpr std::size_t most_bodies = 64;

using Keys = std::set<std::string>;

/// Fields are told by their key alone, since an earlier interceptor may have moved them.
struct Interest {
  Keys anywhere;  ///< In any expression: its value may end up in a condition.
  Keys tested;    ///< At the top of the body, in a condition.
};

Interest interest_of(const Message& message, std::span<const Interceptor* const> interceptors) {
  Interest interest;
  bool any_choice = !message.conditional_meanings.empty();
  const auto note_keys = [&](const Expression& expression) {
    const auto* computation = std::get_if<Computation>(&expression.form);
    any_choice = any_choice || std::holds_alternative<Call>(expression.form) ||
                 (computation != nullptr && computation->op == Operator::conditional);
    const auto* path = std::get_if<Path>(&expression.form);
    if (path == nullptr) return;
    for (const PathStep& step : path->steps) interest.anywhere.insert(step.key);
  };
  const auto note_tested = [&](const Expression& expression) {
    const auto* path = std::get_if<Path>(&expression.form);
    if (path == nullptr || path->root != Path::Root::body || path->steps.empty()) return;
    if (path->steps[0].kind == PathStep::Kind::member) interest.tested.insert(path->steps[0].key);
  };
  for (const ConditionalMeaning& each : message.conditional_meanings)
    for_each_part(each.condition, note_keys);
  for (const Interceptor* interceptor : interceptors) {
    for_each_expression(*interceptor, note_keys);
    if (interceptor->condition) for_each_part(*interceptor->condition, note_tested);
    any_choice = any_choice || interceptor->condition;
  }
  return any_choice ? interest : Interest{};
}

class Shaper {
 public:
  explicit Shaper(Keys keys) : keys_(std::move(keys)) {}

  std::vector<Json> objects(const std::vector<Field>& fields) const {
    std::vector<Json> shapes{unknown::open_object()};
    for (const Field& field : fields) {
      std::vector<Json> values = alternatives(field, keys_.contains(field.name.text));
      if (shapes.size() * values.size() > most_bodies) values = alternatives(field, false);
      std::vector<Json> extended;
      for (const Json& shape : shapes) {
        for (const Json& value : values) extended.push_back(shape.with(field.name.text, value));
      }
      shapes = std::move(extended);
    }
    return shapes;
  }

 private:
  std::vector<Json> alternatives(const Field& field, bool split) const {
    if (!split && field.optional) return {unknown::value_or_absent()};
    if (!split) return {plain(field.type)};
    std::vector<Json> values = alternatives(field.type);
    if (field.optional) values.push_back(unknown::removed());
    return values;
  }

  static Json plain(const Type& type) {
    if (type.kind == Type::Kind::literal) return type.literal;
    if (type.kind == Type::Kind::object) return Shaper({}).objects(type.fields).front();
    return unknown::value();
  }

  std::vector<Json> alternatives(const Type& type) const {
    if (type.kind == Type::Kind::boolean) return {Json::boolean(false), Json::boolean(true)};
    if (type.kind == Type::Kind::object) return objects(type.fields);
    if (type.kind != Type::Kind::choice) return {plain(type)};
    std::vector<Json> values;
    for (const Type& part : type.parts) {
      for (const Json& value : alternatives(part)) values.push_back(value);
    }
    return values;
  }

  Keys keys_;
};

}  // namespace

std::vector<Json> abstract_bodies(const Message& message,
                                  std::span<const Interceptor* const> interceptors) {
  const Interest interest = interest_of(message, interceptors);
  std::vector<Field> fields = message.fields;
  for (const std::string& key : interest.tested) {
    if (find_named(fields, key) == nullptr) fields.push_back({.name = {key}, .optional = true});
  }
  if (fields.empty()) return {unknown::value()};
  return Shaper(interest.anywhere).objects(fields);
}

}  // namespace reparley::explorer
