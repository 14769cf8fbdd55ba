#include "refactorings/protocol/net_edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "protocols/notation.hpp"
#include "protocols/procedures.hpp"

namespace reparley::library {
namespace {

using Operands = std::span<const Expression>;

/// An edit of the form `place = procedure(place, rest…)`, as data steps make them.
struct Application {
  std::string_view procedure;
  Operands rest;
};

std::optional<Application> application_in(const Edit& edit) {
  const auto* call = edit.value ? std::get_if<Call>(&edit.value->form) : nullptr;
  const Procedure* procedure = call != nullptr ? find_procedure(call->procedure.text) : nullptr;
  if (procedure == nullptr || call->arguments.empty() ||
      call->arguments.size() != procedure->arity || call->arguments[0] != Expression{edit.target}) {
    return std::nullopt;
  }
  return Application{procedure->name, Operands(call->arguments).subspan(1)};
}

bool is_constant(const Expression& expression) {
  const auto* list = std::get_if<ListExpression>(&expression.form);
  return list != nullptr ? std::ranges::all_of(list->elements, is_constant)
                         : std::holds_alternative<Literal>(expression.form);
}

/// Each row as its two sides, in one fixed order. Empty unless each value has a row to itself.
std::vector<std::pair<std::string, std::string>> rows_of(const Expression& olds,
                                                         const Expression& news) {
  const auto* from = std::get_if<ListExpression>(&olds.form);
  const auto* to = std::get_if<ListExpression>(&news.form);
  if (from == nullptr || to == nullptr || from->elements.size() != to->elements.size()) return {};
  std::vector<std::pair<std::string, std::string>> rows;
  rows.reserve(from->elements.size());
  for (std::size_t i = 0; i < from->elements.size(); ++i) {
    rows.emplace_back(to_text(from->elements[i]), to_text(to->elements[i]));
  }
  std::ranges::sort(rows);
  const auto same_old = [](const auto& a, const auto& b) { return a.first == b.first; };
  if (std::ranges::adjacent_find(rows, same_old) != rows.end()) rows.clear();
  return rows;
}

bool are_inverse_tables(Operands a, Operands b) {
  const auto rows = rows_of(a[0], a[1]);
  return !rows.empty() && !rows_of(a[1], a[0]).empty() && rows == rows_of(b[1], b[0]);
}

/// What `convert_field` computes is not among these: nothing checks its two expressions.
bool undoes(const Edit& later, const Edit& earlier) {
  using Pair = std::pair<std::string_view, std::string_view>;
  constexpr std::array inverses{Pair{"wrap", "unwrap"}, Pair{"to_list", "only_element"},
                                Pair{"tag_as_key", "key_as_tag"}};
  const auto a = application_in(earlier);
  const auto b = application_in(later);
  if (!a || !b || later.target != earlier.target || !std::ranges::all_of(a->rest, is_constant)) {
    return false;
  }
  const Pair both{a->procedure, b->procedure};
  if (both == Pair{"move_field", "move_field"}) {
    return a->rest[0] == b->rest[1] && a->rest[1] == b->rest[0];
  }
  if (both == Pair{"map_value", "map_value"}) return are_inverse_tables(a->rest, b->rest);
  const auto is_them = [&](const Pair& each) {
    return each == both || each == Pair{both.second, both.first};
  };
  return std::ranges::any_of(inverses, is_them) && std::ranges::equal(a->rest, b->rest);
}

}  // namespace

void NetEdit::add(const Emission& emission) {
  if (emission.each) settle(fmt::format("goes through `{}`", to_text(emission.each->list)));
  if (!lasting_.empty()) return;
  for (const Edit& edit : emission.edits) {
    if (!open_.empty() && undoes(edit, *open_.back())) {
      open_.pop_back();
    } else {
      open_.push_back(&edit);
    }
  }
}

bool NetEdit::widen(const NetEdit& other) {
  if (!lasting_.empty() || (other.lasting_.empty() && other.open_ == open_)) return false;
  settle(open_.empty() ? other.effect() : effect());
  return true;
}

std::string NetEdit::effect() const {
  if (open_.empty()) return lasting_;
  const Path& target = open_.front()->target;
  return target == Path{} ? "edits the body" : fmt::format("edits `{}`", to_text(target));
}

void NetEdit::settle(std::string effect) {
  lasting_ = std::move(effect);
  open_.clear();
}

}  // namespace reparley::library
