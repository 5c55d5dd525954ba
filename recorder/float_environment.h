#pragma once

// Finds the settings that make the same code give other floating-point results.

#include <cfenv>
#include <string>

#include "core/contract/game.h"

namespace lockstep {

/// Describes how this thread's arithmetic differs from the default, such as "the rounding mode is
/// upward". Returns an empty string if it does not.
std::string unusual_float_modes();

/// Like `unusual_float_modes`, and also names `-ffast-math` if the game was compiled with it.
std::string unusual_floats(const Game& game);

/// Restores this thread's floating-point environment when it goes out of scope.
class FloatEnvironmentScope {
 public:
  FloatEnvironmentScope() { std::fegetenv(&saved_); }
  FloatEnvironmentScope(const FloatEnvironmentScope&) = delete;
  FloatEnvironmentScope& operator=(const FloatEnvironmentScope&) = delete;
  ~FloatEnvironmentScope() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

}  // namespace lockstep
