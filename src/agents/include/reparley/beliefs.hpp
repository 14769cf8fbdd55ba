#pragma once

#include <any>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace reparley::agents {

/// The name and type of a belief: `const Belief<int> balance("balance");`.
template <class T>
class Belief {
 public:
  explicit Belief(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }

 private:
  std::string name_;
};

/// What an agent holds to be so. Using a held name with another type throws `belief-type`.
class Beliefs {
 public:
  Beliefs();
  Beliefs(const Beliefs&) = delete;
  Beliefs& operator=(const Beliefs&) = delete;
  ~Beliefs();

  /// A copy, so that it stays valid while its plan waits and others change the belief.
  template <class T>
  std::optional<T> get(const Belief<T>& belief) const {
    const std::any* value = find(belief.name(), typeid(T));
    if (value == nullptr) return std::nullopt;
    return std::any_cast<T>(*value);
  }

  template <class T>
  void set(const Belief<T>& belief, std::type_identity_t<T> value) {
    assign(belief.name(), std::any(std::move(value)));
  }

  template <class T>
  void forget(const Belief<T>& belief) {
    erase(belief.name(), typeid(T));
  }

 private:
  const std::any* find(const std::string& name, const std::type_info& type) const;
  void assign(const std::string& name, std::any value);
  void erase(const std::string& name, const std::type_info& type);

  struct Values;
  std::unique_ptr<Values> values_;
};

}  // namespace reparley::agents
