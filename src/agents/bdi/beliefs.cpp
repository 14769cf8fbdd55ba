#include <fmt/core.h>
#include <reparley/beliefs.hpp>
#include <reparley/error.hpp>

#include <unordered_map>

namespace reparley::agents {

struct Beliefs::Values {
  std::unordered_map<std::string, std::any> by_name;
};

Beliefs::Beliefs() : values_(std::make_unique<Values>()) {}

Beliefs::~Beliefs() = default;

const std::any* Beliefs::find(const std::string& name, const std::type_info& type) const {
  const auto found = values_->by_name.find(name);
  if (found == values_->by_name.end()) return nullptr;
  if (found->second.type() == type) return &found->second;
  throw Error("belief-type", fmt::format("the belief \"{}\" has another type", name));
}

void Beliefs::assign(const std::string& name, std::any value) {
  erase(name, value.type());
  values_->by_name.emplace(name, std::move(value));
}

void Beliefs::erase(const std::string& name, const std::type_info& type) {
  if (find(name, type) != nullptr) values_->by_name.erase(name);
}

}  // namespace reparley::agents
