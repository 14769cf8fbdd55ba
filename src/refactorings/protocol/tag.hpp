#pragma once

#include <string>
#include <vector>

#include "refactorings/refactoring.hpp"

/// One message with a tag field, and the variants that its values stand for.
namespace reparley::library {

struct Variant {
  Json value;
  Message message;
};

/// The key of a path such as `.kind`.
std::string as_key(const Argument& argument);

/// `{"value": message, …}`, of two entries or more.
ObjectExpression as_table(const Argument& argument);

/// The value of the tag that each key of a table spells. Every value that the message declares
/// must have a key.
std::vector<Json> values_of(const ObjectExpression& table, const std::string& tag,
                            const Message& tagged);

/// What the tagged message is when its tag has this value: the tag is gone, and the meanings that
/// depend on it are decided.
Message given_tag(Message tagged, const std::string& tag, const Json& value);

/// `.tag == value`
Expression has_tag(const std::string& tag, const Json& value);

/// `on tagged if .tag == value do variant with { del .tag; }`
Interceptor untagging(const Passage& tagged, const std::string& tag, const Variant& variant);

/// `on variant do tagged with { .tag = value; }`
Interceptor tagging(const Variant& variant, const std::string& tag, const Passage& tagged);

}  // namespace reparley::library
