#pragma once

#include "refactorings/refactoring.hpp"

namespace reparley::library {

/// `rcv reply with { . = body; }`, which the request's sender makes up for its silent partner.
/// With no `body`, the reply has the request's. Refuses a reply that it could not stand in for.
Emission answer_to(const Message& request, const Message& reply, const Argument* body);

}  // namespace reparley::library
