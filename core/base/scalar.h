#pragma once

// Scalar constants and helpers that give the same bits on every platform.

#include <cmath>
#include <limits>

namespace lockstep {

inline constexpr float pi = 3.14159265358979323846F;
inline constexpr float float_max = std::numeric_limits<float>::max();

// These use comparisons, because `fmin` and `fmax` treat signed zeros differently between
// platforms. They are not templates, so that a `Tunable<float>` converts implicitly.
constexpr float min(float a, float b) { return b < a ? b : a; }
constexpr float max(float a, float b) { return a < b ? b : a; }
constexpr float clamp(float value, float low, float high) { return min(max(value, low), high); }

constexpr float square(float value) { return value * value; }
constexpr float lerp(float from, float to, float fraction) { return from + (to - from) * fraction; }
constexpr float sign(float value) { return value < 0.0F ? -1.0F : 1.0F; }

/// Returns `from` moved toward `to` by at most `step`.
constexpr float approach(float from, float to, float step) {
  return clamp(to, from - step, from + step);
}

constexpr float from_kmh(float kmh) { return kmh / 3.6F; }
constexpr float from_degrees(float degrees) { return degrees * (pi / 180.0F); }

/// The margin, in metres, that keeps a quick rejection test conservative. It exceeds the rounding
/// error of a float anywhere in a level.
inline constexpr float rounding_margin = 0.1F;

}  // namespace lockstep
