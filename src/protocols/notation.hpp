#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocols/chain.hpp"
#include "protocols/expression.hpp"
#include "protocols/protocol.hpp"

/// The small parts of a model, each on one line and as the language spells it. Error messages and
/// the printer share these.
namespace reparley {

/// Bare if it can be read back in any place; else in quotes.
std::string to_text(const Name& name);

/// A field, a key or a header, where no keyword is expected: bare if it is an identifier.
std::string key_to_text(std::string_view key);

std::string_view to_text(Action action);
std::string to_text(const Meaning& meaning);
std::string to_text(const Formula& formula);

/// `paid if .status == "ok"`
std::string to_text(const ConditionalMeaning& meaning);

/// By its name, if it has one.
std::string to_text(const Type& type);

/// `Money = {amount: number}`
std::string to_text(const TypeDeclaration& declaration);

/// `a: string, b?: number`
std::string to_text(const std::vector<Field>& fields);

/// `Cpay = C(Payer, Payee, promise, pay) within 30d`
std::string to_text(const Commitment& commitment);

/// `Payer -> Payee : [promise] payMsg(amount: number) means {pay}`
std::string to_text(const Message& message);

std::string to_text(const Path& path);
std::string_view to_text(Operator op);
std::string to_text(const Expression& expression);
std::string to_text(const Passage& passage);

}  // namespace reparley
