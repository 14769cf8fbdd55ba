#include "refactorings/protocol/parts.hpp"

#include <fmt/core.h>

#include <chrono>
#include <set>
#include <string>
#include <utility>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/phrases.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library {
namespace {

using namespace phrases;

/// A join has a reaction for each part, and each names all the parts.
constexpr std::size_t most_parts = 32;

Passage passage_of(const Message& part, Direction direction) {
  return direction == Direction::snd ? snd(part) : rcv(part);
}

/// For each part, the keys that no part before it declares.
std::vector<std::vector<std::string>> shares_of(Parts parts) {
  std::set<std::string> taken;
  std::vector<std::vector<std::string>> shares(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const Field& each : parts[i].fields) {
      if (taken.insert(each.name.text).second) shares[i].push_back(each.name.text);
    }
  }
  return shares;
}

/// `. = {a: .a, b: .b};`
Edit only(const std::vector<Field>& fields) {
  ObjectExpression object;
  for (const Field& each : fields) {
    object.keys.push_back(each.name);
    object.values.push_back(value_of(field(each.name.text)));
  }
  return {body(), Expression{std::move(object)}};
}

std::string variable_for(std::size_t part) { return fmt::format("part{}", part + 1); }

/// `kept("slot") > 0`, for all slots but one.
Expression others_have_come(const std::vector<Name>& slots, std::size_t last) {
  std::vector<Expression> tests;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (i == last) continue;
    const Call kept{{"kept"}, {value_of(Json::string(slots[i].text))}};
    tests.push_back(computed(Operator::greater, {kept}, value_of(Json::integer(0))));
  }
  return row_of(Operator::logical_and, std::move(tests));
}

/// Takes the oldest message from each slot, and makes one of them.
std::vector<Operation> assembly(Parts parts, const std::vector<Name>& slots, const Passage& whole) {
  std::vector<Operation> operations;
  Emission joined{whole};
  std::vector<std::string> added;
  const auto shares = shares_of(parts);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    operations.emplace_back(Take{slots[i], {variable_for(i)}});
    if (i == 0) continue;
    for (const std::string& key : shares[i]) {
      added.push_back(key);
      joined.edits.push_back({field(key), value_of(variable(variable_for(i), key))});
    }
  }
  joined.edits.insert(joined.edits.begin(), with_room_for(added, variable(variable_for(0))));
  operations.emplace_back(std::move(joined));
  return operations;
}

/// All layers of a chain share its slots, and one migration can join the same parts twice.
std::vector<Name> slots_for(Parts parts, const Name& role, const Draft& draft) {
  std::set<std::string> used;
  if (const auto chain = draft.chains.find(role.text); chain != draft.chains.end()) {
    for (const Interceptor& interceptor : chain->second) {
      for (const Operation& operation : interceptor.operations) {
        if (const auto* keep = std::get_if<Keep>(&operation)) used.insert(keep->slot.text);
      }
    }
  }
  std::vector<Name> slots;
  for (const Message& part : parts) {
    std::string slot = fmt::format("{}/{}", draft.protocol.name.text, part.name.text);
    while (!used.insert(slot).second) slot += '\'';
    slots.push_back({slot});
  }
  return slots;
}

}  // namespace

void require_parallel(Parts parts, const Message& whole) {
  if (parts.size() > most_parts) {
    refuse(fmt::format("a message can have at most {} parts", most_parts), "use several steps");
  }
  require_distinct(parts);
  for (const Message& part : parts) {
    require_same_sender(part, whole);
    require_same_receiver(part, whole);
  }
}

Duration patience_of(const Arguments& arguments) {
  const Argument* within = arguments.option("within");
  return within != nullptr ? as_duration(*within) : std::chrono::days(30);
}

Interceptor splitting(Passage whole, Parts parts) {
  const Direction direction = whole.direction;
  Emission first{passage_of(parts.front(), direction)};
  const auto shares = shares_of(parts);
  for (const auto& share : std::span(shares).subspan(1)) {
    for (const std::string& key : share) first.edits.push_back({field(key)});
  }
  Interceptor reaction{.trigger = std::move(whole), .operations = {std::move(first)}};
  for (const Message& part : parts.subspan(1)) {
    reaction.operations.emplace_back(Emission{passage_of(part, direction), {only(part.fields)}});
  }
  return reaction;
}

std::vector<Interceptor> joining(Parts parts, const Passage& whole, Duration patience,
                                 const Draft& draft) {
  const bool down = whole.direction == Direction::snd;
  const std::vector<Name> slots =
      slots_for(parts, down ? parts[0].sender : parts[0].receiver, draft);
  const std::vector<Operation> assemble = assembly(parts, slots, whole);
  std::vector<Interceptor> reactions;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Interceptor wait{.trigger = passage_of(parts[i], whole.direction),
                           .operations = {Keep{slots[i], patience}}};
    Interceptor complete = wait;
    complete.condition = others_have_come(slots, i);
    complete.operations.insert(complete.operations.end(), assemble.begin(), assemble.end());
    // A part must meet the reaction with the condition first.
    reactions.push_back(down ? complete : wait);
    reactions.push_back(down ? wait : complete);
  }
  return reactions;
}

}  // namespace reparley::library
