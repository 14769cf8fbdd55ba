#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"

namespace reparley::library {
namespace {

Message successor_of(Message old, const Argument& argument, const Draft& draft) {
  if (auto declared = draft.new_message(argument)) return *declared;
  old.name = as_name(argument);
  return old;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Message old = draft.message(as_name(arguments[0]));
  const Message renamed = successor_of(old, arguments[1], draft);
  require_same_sender(renamed, old);
  require_same_receiver(renamed, old);
  require_meanings_covered(old, {&renamed, 1});
  require_fields_supplied({&renamed, 1}, old);

  return [=](Editor& editor) {
    editor.replace_message(old.name, {renamed});
    editor.push(old.sender, on(snd(old), {snd(renamed)}));
    editor.push(old.receiver, on(rcv(renamed), {rcv(old)}));
  };
}

}  // namespace

Refactoring rename_message() {
  return {.name = "rename_message",
          .summary = "Replaces a message by another between the same two roles.",
          .parameters = {.usage = "old, new", .fewest = 2},
          .check = check};
}

}  // namespace reparley::library
