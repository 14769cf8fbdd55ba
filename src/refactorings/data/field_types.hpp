#pragma once

#include <optional>
#include <string>
#include <vector>

#include "refactorings/data/terms.hpp"

/// What the data refactorings ask of types, and do to them.
namespace reparley::library::data {

/// The type that `type:` gives. Empty for a null `option`.
std::optional<Type> type_in(const Argument* option);

Type literal_type(Json value);
Type object_type(std::vector<Field> fields);

/// One type for them all, with no alternative twice; `any` for none.
Type choice_of(const std::vector<Type>& types);

bool fits(const Json& value, const Type& type);

/// Refuses a constant that is not of the type.
void require_fit(const Expression& value, const Type& type);

/// The values of a type that has only literals; otherwise none.
std::vector<Json> literals_of(const Type& type);

bool is_null(const Type* type);
bool has_required_field(const Type& object);

/// The alternatives of these types that are objects.
std::vector<Type*> objects_among(const std::vector<Type*>& types);

void erase_field(Type& object, const std::string& key);

/// Declares `field` where `keys` lead from `object`, with the objects on the way. Refuses if its
/// place is taken, or if it would bring about an object that lacks required fields.
void declare_field(Type& object, Keys keys, Field field);

/// Whether they are the same but for the name that each was written as.
bool same_content(const Type& a, const Type& b);

/// Puts `successor` in the place of a type, and notes on it the named types that are lost so.
void succeed(Type& place, Type successor);

/// Makes a former name of each alias whose type no longer is what `declarations` say, and an alias
/// of a former name whose type is so again.
void update_aliases(Type& type, const std::vector<TypeDeclaration>& declarations);

}  // namespace reparley::library::data
