#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/leftovers.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"

namespace reparley::library::absorb_message {
namespace {

constexpr std::string_view description =
    R"md(An old agent can go on sending it, and nobody gets it. `verify` does not report that as `not-delivered`,
but does report a proposition that the message no longer sets: follow the step with `remove_proposition`.

It refuses a message that acts on a commitment.
)md";

constexpr std::string_view example = R"rp(protocol Job {
  role Worker, Boss;
  prop done;
  message
    Worker -> Boss : [!done] heartbeat;
    Worker -> Boss : [!done] result means {done};
}

migration ToQuiet from Job to Quiet {
  absorb_message(heartbeat);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Message message = draft.message(as_name(arguments[0]));
  require_no_commitment_acts({&message, 1});

  return [=, &draft](Editor& editor) {
    editor.replace_message(message.name, {});
    editor.push(message.sender, {.trigger = snd(message), .operations = {Absorb{}}});
    drop_leftovers(editor, draft, {&message, 1});
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "absorb_message",
          .summary = "Takes a message off the wire: the sender's chain swallows it.",
          .parameters = {.usage = "message", .fewest = 1},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::absorb_message
