#pragma once

#include <reparley/error.hpp>

#include <string>

namespace reparley::agents {

/// The code of the error that `action` throws, or "" if it throws none.
template <class Action>
std::string code_thrown_by(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code();
  }
  return "";
}

}  // namespace reparley::agents
