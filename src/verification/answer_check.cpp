#include "verification/answer_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "protocols/edits.hpp"
#include "verification/explorer/bodies.hpp"
#include "verification/explorer/oracle.hpp"

namespace reparley {
namespace {

/// One message that a chain sends for its agent.
struct LeftAnswer {
  const MessageRule* cue;
  const MessageRule* message;
  const Interceptor* reaction;
  const Emission* emission;
};

std::vector<LeftAnswer> answers_left_in(const Program& program, const Cast& cast) {
  std::vector<LeftAnswer> answers;
  for (const MessageRule& cue : program.version(0).messages) {
    if (cast[cue.receiver] != VersionId{0}) continue;
    for (const Interceptor* reaction : cue.answers) {
      for (const Operation& operation : reaction->operations) {
        const auto& emission = std::get<Emission>(operation);
        const MessageRule* message = program.find_message(0, emission.passage.message.text);
        answers.push_back({&cue, message, reaction, &emission});
      }
    }
  }
  return answers;
}

Diagnostic fault_in(const LeftAnswer& answer, std::string code, std::string_view problem,
                    std::string fix) {
  return {std::move(code),
          fmt::format("the chain answers `{}` with `{}` for its agent, but {}", answer.cue->name(),
                      answer.message->name(), problem),
          answer.reaction->place, std::move(fix)};
}

std::optional<Error> error_in_body(const LeftAnswer& answer, const Scope& scope) {
  if (const auto& condition = answer.reaction->condition) {
    const auto applies = holds(*condition, scope);
    if (!applies) return applies.error();
    if (!*applies) return std::nullopt;
  }
  const auto made = edited(answer.emission->edits, scope, {});
  if (!made) return made.error();
  const std::vector<Field>& fields = answer.message->declared->fields;
  const Status fits = check_body(fields, made->body);
  if (fits) return std::nullopt;
  return Error{lacks_field(fields, made->body) ? "missing-field" : "bad-field",
               fits.error().message};
}

std::optional<Error> error_for_some_body(const LeftAnswer& answer) {
  using explorer::Oracle;
  const Variables none;
  const explorer::Flow flow{.sends = {answer.message}, .interceptors = {answer.reaction}};
  for (const Payload& payload : explorer::abstract_payloads(*answer.cue, flow)) {
    Oracle oracle;
    std::size_t branches = 0;
    do {
      if (++branches > Oracle::most_branches) {
        return Error{"limit", "its edits can go too many ways to be checked"};
      }
      if (auto error = error_in_body(answer, {payload, none, none, oracle})) return error;
    } while (oracle.advance());
  }
  return std::nullopt;
}

/// Whether it is sent on every cue, once its guard has held.
bool never_stops(const LeftAnswer& answer, const Version& version) {
  bool stops = answer.reaction->condition.has_value();
  answer.message->guard.for_each_atom([&](FactId fact, bool negated) {
    const auto clears = [&](const Effect& effect) { return effect.fact == fact && !effect.value; };
    stops = stops || negated || std::ranges::any_of(version.messages, [&](const MessageRule& each) {
              return std::ranges::any_of(each.effects, clears);
            });
  });
  return !stops;
}

bool leads_to_its_cue(const LeftAnswer& start, const std::vector<LeftAnswer>& answers) {
  std::set<const MessageRule*> sent{start.message};
  for (std::size_t before = 0; before != sent.size();) {
    before = sent.size();
    for (const LeftAnswer& each : answers) {
      if (sent.contains(each.cue)) sent.insert(each.message);
    }
  }
  return sent.contains(start.cue);
}

}  // namespace

std::vector<Diagnostic> faults_in_answers(const Program& program, const Cast& cast) {
  std::vector<Diagnostic> faults;
  std::vector<LeftAnswer> unending;
  for (const LeftAnswer& answer : answers_left_in(program, cast)) {
    if (const auto error = error_for_some_body(answer)) {
      faults.push_back(fault_in(answer, error->code, error->message,
                                "make the answer's body from fields that the question requires"));
    }
    if (!answer.message->restraint.operands.empty()) {
      faults.push_back(fault_in(answer, "guard-violated",
                                "does not keep to when the agent has undertaken to send it",
                                "leave out narrow_send, or let the agent send the answer"));
    }
    if (never_stops(answer, program.version(0))) unending.push_back(answer);
  }
  const auto circular = std::ranges::find_if(
      unending, [&](const LeftAnswer& each) { return leads_to_its_cue(each, unending); });
  if (circular != unending.end()) {
    faults.push_back(fault_in(*circular, "loop", "other chains answer that in turn, without end",
                              "let one of the agents send its answer"));
  }
  return faults;
}

}  // namespace reparley
