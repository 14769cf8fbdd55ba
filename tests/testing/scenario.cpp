#include "testing/scenario.hpp"

#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using enum Happening::Kind;

template <class Word>
Words words_for(const std::vector<Happening>& happenings, Happening::Kind kind, Word word) {
  Words words;
  for (const Happening& happening : happenings) {
    if (happening.kind == kind) words.emplace_back(std::invoke(word, happening));
  }
  return words;
}

}  // namespace

Scenario::Scenario(std::string_view specification, const Words& speaks)
    : program_(program_of(specification)) {
  const auto record = [this](const Happening& happening) { happenings_.push_back(happening); };
  simulator_ = std::make_unique<Simulator>(*program_, *cast_of(*program_, speaks),
                                           Simulator::Observer{.happened = record});
}

Scenario& Scenario::send(std::string_view said, std::string_view body,
                         const std::string& conversation) {
  const std::size_t space = said.find(' ');
  simulator_->send(program_->find_role(said.substr(0, space)).value(), conversation,
                   std::string(said.substr(space + 1)), {*Json::parse(body)});
  return *this;
}

Words Scenario::wire() const {
  return words_for(happenings_, Happening::Kind::wire, &Happening::type);
}

Words Scenario::delivered() const { return words_for(happenings_, deliver, &Happening::type); }

Words Scenario::bodies() const {
  return words_for(happenings_, deliver, [](auto& each) { return each.payload.body.text(); });
}

Words Scenario::dead() const {
  return words_for(happenings_, Happening::Kind::dead,
                   [](auto& each) { return each.letter.error.code; });
}

std::string Scenario::state_of(std::string_view commitment) const {
  for (const Standing& standing : simulator_->standings()) {
    if (standing.conversation == "c1" && standing.commitment->name() == commitment) {
      return std::string(name_of(standing.state));
    }
  }
  return "absent";
}

}  // namespace reparley::testing
