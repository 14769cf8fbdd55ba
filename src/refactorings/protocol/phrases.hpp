#pragma once

#include <set>
#include <string>
#include <vector>

#include "protocols/chain.hpp"

/// The few expressions that this shelf writes into interceptors.
namespace reparley::phrases {

/// `.` and `.key`
Path body();
Path field(const std::string& key);

/// `name` and `name.key`
Path variable(const std::string& name);
Path variable(const std::string& name, const std::string& key);

Expression value_of(Path path);
Expression value_of(Json json);

Expression computed(Operator op, Expression left, Expression right);

/// `a & b & c`, of one operand or more.
Expression row_of(Operator op, std::vector<Expression> operands);

/// `. = vacant(object, ["a", "b"]);`, which goes before the edits that add those fields.
Edit with_room_for(const std::vector<std::string>& keys, Path object);

/// The members of the body that an expression reads. An empty key stands for all else that it
/// reads.
std::set<std::string> keys_read_by(const Expression& expression);

}  // namespace reparley::phrases
