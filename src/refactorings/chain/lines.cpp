#include "refactorings/chain/lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocols/notation.hpp"
#include "protocols/traversal.hpp"
#include "refactorings/refusal.hpp"
#include "support/overloaded.hpp"

namespace reparley {
namespace {

using Names = std::set<std::string>;

bool feeds(const Interceptor& maker, const Interceptor& taker) {
  return std::ranges::any_of(emissions_of(maker),
                             [&](const Route& route) { return waits_for(taker, route); });
}

Names memory_written_by(const Interceptor& interceptor) {
  Names names;
  for (const Operation& operation : interceptor.operations) {
    std::visit(Overloaded{[&](const Assignment& each) { names.insert(each.variable.text); },
                          [&](const Keep& each) { names.insert(each.slot.text); },
                          [&](const Put& each) { names.insert(each.table.text); },
                          [&](const Timing& each) {
                            if (each.after) names.insert(each.timer.text);
                          },
                          [](const auto& /*writes_nothing*/) {}},
               operation);
  }
  return names;
}

/// Procedures are given slots and tables as strings, so every string counts.
Names memory_read_by(const Interceptor& interceptor) {
  Names names;
  if (interceptor.kind == Interceptor::Kind::timeout)
    names.insert(interceptor.trigger.message.text);
  for (const Operation& operation : interceptor.operations) {
    if (const auto* take = std::get_if<Take>(&operation)) names.insert(take->slot.text);
    if (const auto* timing = std::get_if<Timing>(&operation)) names.insert(timing->timer.text);
  }
  for_each_expression(interceptor, [&](const Expression& expression) {
    const auto* path = std::get_if<Path>(&expression.form);
    if (path != nullptr && path->root == Path::Root::variable) names.insert(path->name);
    const auto* literal = std::get_if<Literal>(&expression.form);
    if (const auto text = literal != nullptr ? literal->value.as_string() : std::nullopt) {
      names.emplace(*text);
    }
  });
  return names;
}

/// What the other lines read, and none of them writes.
Names memory_missed_without(const LayeredChain& chain, const std::set<std::size_t>& positions) {
  Names read;
  Names written;
  for (std::size_t i = 0; i < chain.lines.size(); ++i) {
    if (positions.contains(i)) continue;
    read.merge(memory_read_by(chain.lines[i].interceptor));
    written.merge(memory_written_by(chain.lines[i].interceptor));
  }
  std::erase_if(read, [&](const std::string& name) { return written.contains(name); });
  return read;
}

}  // namespace

Route route_of(const Passage& passage) { return {passage.direction, passage.message}; }

std::string quoted(const Route& route) {
  return fmt::format("`{}`", to_text(Passage{route.first, route.second}));
}

Line kill_of(const Route& route, std::size_t layer) {
  return {{.kind = Interceptor::Kind::kill, .trigger = {route.first, route.second}}, layer, true};
}

bool is_kill(const Line& line) { return line.interceptor.kind == Interceptor::Kind::kill; }

bool waits_for(const Interceptor& interceptor, const Route& route) {
  return interceptor.kind != Interceptor::Kind::timeout &&
         interceptor.trigger.direction == route.first &&
         interceptor.trigger.message == route.second;
}

std::vector<Route> emissions_of(const Interceptor& interceptor) {
  std::vector<Route> routes;
  for (const Operation& operation : interceptor.operations) {
    const auto* emission = std::get_if<Emission>(&operation);
    if (emission != nullptr) routes.push_back(route_of(emission->passage));
  }
  return routes;
}

bool commute(const Interceptor& a, const Interceptor& b) {
  return route_of(a.trigger) != route_of(b.trigger) && !feeds(a, b) && !feeds(b, a);
}

bool joins(const Interceptor& interceptor) {
  return std::ranges::any_of(interceptor.operations, [](const Operation& operation) {
    return std::holds_alternative<Keep>(operation) || std::holds_alternative<Take>(operation);
  });
}

std::size_t topmost_reaction(const LayeredChain& chain, const Name& role, const Name& message) {
  for (std::size_t i = 0; i < chain.lines.size(); ++i) {
    const Interceptor& each = chain.lines[i].interceptor;
    if (each.kind == Interceptor::Kind::reaction && each.trigger.message == message) return i;
  }
  refuse(fmt::format("the chain of `{}` has no reaction to `{}`", role.text, message.text), "",
         message.place);
}

bool erase_lines(LayeredChain& chain, std::set<std::size_t> positions) {
  std::vector<Line>& lines = chain.lines;
  std::erase_if(positions, [&](std::size_t i) { return lines[i].interceptor.by_agent; });
  for (bool spared = true; spared && !positions.empty();) {
    const Names missed = memory_missed_without(chain, positions);
    const auto is_missed = [&](const std::string& name) { return missed.contains(name); };
    spared = std::erase_if(positions, [&](std::size_t i) {
               return std::ranges::any_of(memory_written_by(lines[i].interceptor), is_missed);
             }) > 0;
  }
  std::vector<Line> rest;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!positions.contains(i)) rest.push_back(std::move(lines[i]));
  }
  lines = std::move(rest);
  return !positions.empty();
}

}  // namespace reparley
