#pragma once

namespace lockstep {

/// One number of a tuning struct: its default, its valid range, its unit and its meaning. It
/// converts to a plain number.
///
///     struct FollowTuning {
///       Tunable<float> time_gap{0.9F, 0.1F, 5.0F, "s", "Time gap to the car ahead"};
///       Tunable<bool> overtakes{.value = true, .meaning = "Whether slow cars are passed"};
///       LOCKSTEP_FIELDS(time_gap, overtakes)
///     };
///
/// `T` is `float`, `std::int32_t` or `bool`; a switch needs no range. The unit and the meaning are
/// optional. They are shown by the `tuning` command and are never stored in a recording.
template <class T>
struct Tunable {
  T value;
  T min = T(0);
  T max = T(1);
  const char* unit = "";
  const char* meaning = "";

  constexpr operator T() const { return value; }
};

}  // namespace lockstep
