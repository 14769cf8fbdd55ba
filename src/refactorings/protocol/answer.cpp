#include "refactorings/protocol/answer.hpp"

#include <fmt/core.h>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/phrases.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library {
namespace {

/// What an expression of another form gives is left to `verify`.
void require_keys(const Expression& body, const Message& reply) {
  const auto* object = std::get_if<ObjectExpression>(&body.form);
  if (object == nullptr) return;
  for (const Field& field : reply.fields) {
    if (field.optional || find_named(object->keys, field.name.text) != nullptr) continue;
    refuse(
        fmt::format("`{}` requires `{}`, which the body lacks", reply.name.text, field.name.text),
        "", body.place);
  }
}

}  // namespace

Emission answer_to(const Message& request, const Message& reply, const Argument* body) {
  if (reply.sender != request.receiver || reply.receiver != request.sender) {
    refuse(fmt::format("`{}` is no reply to `{}`: it does not go from `{}` to `{}`",
                       reply.name.text, request.name.text, request.receiver.text,
                       request.sender.text));
  }
  require_no_commitment_acts({&reply, 1});
  if (body == nullptr) {
    require_fields_supplied({&reply, 1}, request);
    return {rcv(reply)};
  }
  const Expression made = as_expression(*body);
  require_keys(made, reply);
  return {rcv(reply), {{phrases::body(), made}}};
}

}  // namespace reparley::library
