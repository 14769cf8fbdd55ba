#include "protocols/named_types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "protocols/secrecy.hpp"
#include "protocols/vocabulary.hpp"
#include "support/spelling.hpp"
#include "support/text_file.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

/// A few lines that each use the last twice can ask for any amount.
constexpr std::size_t most_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_depth = 128;

std::vector<std::string> built_in_names() {
  return {"string", "number", "bool", "any", "null", "true", "false"};
}

bool uses_name(const Type& type);

bool use_name(const std::vector<Field>& fields) {
  return std::ranges::any_of(fields, uses_name, &Field::type);
}

bool uses_name(const Type& type) {
  return type.alias || use_name(type.fields) || std::ranges::any_of(type.parts, uses_name);
}

class Expander {
 public:
  /// `spent` counts the bytes that names have been replaced by.
  Expander(const std::vector<TypeDeclaration>& declarations, std::size_t& spent,
           Diagnostics& diagnostics)
      : declarations_(declarations), spent_(spent), diagnostics_(diagnostics) {
    for (const auto& [name, type] : declarations) definitions_.emplace(name.text, &type);
  }

  void expand(std::vector<Field>& fields) {
    for (Field& field : fields) expand(field.type);
  }

  void expand(Type& type) {
    if (uses_name(type)) type = expanded(type, 0);
  }

 private:
  Type expanded(const Type& type, std::size_t depth) {
    if (!open_.empty() && !afford(type, depth)) return {};
    Type whole = type.alias ? definition_of(*type.alias, depth) : with_parts_expanded(type, depth);
    whole.secret = type.secret || is_secret(whole);
    return whole;
  }

  Type with_parts_expanded(const Type& type, std::size_t depth) {
    Type whole{.kind = type.kind, .literal = type.literal};
    whole.fields.reserve(type.fields.size());
    for (const auto& [name, inner, optional] : type.fields) {
      whole.fields.push_back({name, expanded(inner, depth + 1), optional});
    }
    whole.parts.reserve(type.parts.size());
    for (const Type& part : type.parts) whole.parts.push_back(expanded(part, depth + 1));
    return whole;
  }

  Type definition_of(const Name& name, std::size_t depth) {
    const auto definition = definitions_.find(name.text);
    Type type;
    if (definition == definitions_.end()) {
      // Inside a declaration, it is reported when that declaration has its turn.
      if (open_.empty()) report_unknown(name);
    } else if (find_named(open_, name.text) != nullptr) {
      give_up({"recursive-type", fmt::format("the type `{}` holds itself", name.text), name.place,
               "write `any` where it recurs"});
    } else {
      open_.push_back(name);
      type = expanded(*definition->second, depth + 1);
      open_.pop_back();
    }
    type.alias = name;
    return type;
  }

  bool afford(const Type& type, std::size_t depth) {
    if (given_up_) return false;
    spent_ += sizeof(Field) + type.literal.text().size() + open_.back().text.size();
    for (const Field& field : type.fields) spent_ += field.name.text.size();
    if (spent_ > most_bytes) {
      give_up({"limit",
               fmt::format("written out, the named types would take more than {}",
                           describe_size(most_bytes)),
               open_.front().place});
    } else if (depth > most_depth) {
      give_up({"limit",
               fmt::format("written out, `{}` is nested more than {} deep", open_.front().text,
                           most_depth),
               open_.front().place});
    }
    return !given_up_;
  }

  void give_up(Diagnostic reason) {
    if (!std::exchange(given_up_, true)) diagnostics_.add(std::move(reason));
  }

  void report_unknown(const Name& name) {
    if (diagnostics_.full()) return;
    std::vector<std::string> known = names_in(declarations_);
    std::ranges::copy(built_in_names(), std::back_inserter(known));
    diagnostics_.add({"unknown-name", fmt::format("there is no type `{}`", name.text), name.place,
                      suggest(name.text, known)});
  }

  const std::vector<TypeDeclaration>& declarations_;
  std::map<std::string_view, const Type*> definitions_;
  std::vector<Name> open_;  ///< The names that are being written out, outermost first.
  std::size_t& spent_;
  bool given_up_ = false;
  Diagnostics& diagnostics_;
};

void check_names(const Protocol& protocol, Diagnostics& diagnostics) {
  const std::vector<std::string> built_in = built_in_names();
  Vocabulary names("type", fmt::format("protocol `{}`", protocol.name.text));
  for (const auto& [name, type] : protocol.types) {
    names.declare(name, diagnostics);
    if (std::ranges::count(built_in, lower_case(name.text)) == 0) continue;
    diagnostics.add({"duplicate-name", fmt::format("`{}` is a built-in type", name.text),
                     name.place, "choose another name"});
  }
}

}  // namespace

bool names_types(const Specification& specification) {
  return std::ranges::any_of(specification.protocols, [](const Protocol& protocol) {
    return !protocol.types.empty() ||
           std::ranges::any_of(protocol.messages, use_name, &Message::fields);
  });
}

std::optional<Specification> expand_types(Specification specification, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.errors();
  std::size_t spent = 0;
  for (Protocol& protocol : specification.protocols) {
    check_names(protocol, diagnostics);
    const std::vector<TypeDeclaration> as_written = protocol.types;
    Expander expander(as_written, spent, diagnostics);
    for (TypeDeclaration& declaration : protocol.types) expander.expand(declaration.type);
    for (Message& message : protocol.messages) expander.expand(message.fields);
  }
  if (diagnostics.errors() > errors) return std::nullopt;
  return specification;
}

void expand_types(Step& step, const std::vector<TypeDeclaration>& declarations,
                  Diagnostics& diagnostics) {
  std::size_t spent = 0;
  Expander expander(declarations, spent, diagnostics);
  const auto expand = [&](Argument& argument) {
    if (auto* message = std::get_if<Message>(&argument)) expander.expand(message->fields);
    if (auto* type = std::get_if<Type>(&argument)) expander.expand(*type);
  };
  std::ranges::for_each(step.arguments, expand);
  std::ranges::for_each(step.options, expand, &Option::value);
}

}  // namespace reparley
