#include <array>

#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library::add_proposition {
namespace {

constexpr std::string_view description =
    R"md(`set_by:` and `cleared_by:` each take a message or a list of them, and may be left out. No chain changes:
later steps can name the proposition in guards and commitments.

It refuses a name that is taken, and a message that already acts on the proposition.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop ordered, shipped;
  message
    Buyer -> Seller : [!ordered] order means {ordered};
    Seller -> Buyer : [ordered & !shipped] ship means {shipped};
}

migration ToTracked from Sale to Tracked {
  add_proposition(pending, set_by: order, cleared_by: ship);
}
)rp";

constexpr std::array deeds{Deed{"set_by", Action::set}, Deed{"cleared_by", Action::clear}};

Change check(const Arguments& arguments, const Draft& draft) {
  const Name name = as_name(arguments[0]);
  require_new_proposition(name, draft);
  const std::vector<Message> changed = with_meanings(name, deeds, arguments, draft);

  return [=](Editor& editor) {
    std::vector<Name>& propositions = editor.protocol().propositions;
    if (find_named(propositions, name.text) == nullptr) propositions.push_back(name);
    for (const Message& message : changed) editor.replace_message(message.name, {message});
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "add_proposition",
          .summary = "Adds a proposition, and has messages set or clear it.",
          .parameters = {.usage = "name, set_by: [m1, …], cleared_by: [m1, …]",
                         .fewest = 1,
                         .options = {"set_by", "cleared_by"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::add_proposition
