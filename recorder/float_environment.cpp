#include "recorder/float_environment.h"

#include <limits>

namespace lockstep {
namespace {

// Both modes are found by doing arithmetic. `fegetround` reads only one of x86's two control words,
// and no standard call reports flushing.

std::string_view rounding_mode() {
  const volatile float one = 1.0F;
  const volatile float tiny = 1e-20F;
  return one + tiny > one     ? "upward"
         : -one - tiny < -one ? "downward"
         : one - tiny < one   ? "toward zero"
                              : "";
}

bool flushes_denormals() {
  const volatile float smallest_normal = std::numeric_limits<float>::min();
  const volatile float denormal = smallest_normal / 2.0F;
  return denormal * 2.0F != smallest_normal;
}

void add_cause(std::string& causes, std::string_view cause) {
  causes.append(causes.empty() || cause.empty() ? "" : ", and ").append(cause);
}

}  // namespace

std::string unusual_float_modes() {
  std::string causes;
  if (const std::string_view mode = rounding_mode(); !mode.empty()) {
    causes.append("the rounding mode is ").append(mode);
  }
  if (flushes_denormals()) {
    add_cause(causes,
              "denormals are flushed to zero (FTZ or DAZ; linking with -ffast-math sets it)");
  }
  return causes;
}

std::string unusual_floats(const Game& game) {
  std::string causes = game.uses_fast_math() ? "the game is compiled with -ffast-math" : "";
  add_cause(causes, unusual_float_modes());
  return causes;
}

}  // namespace lockstep
