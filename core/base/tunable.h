#pragma once

namespace lockstep {

/// One number of a tuning struct: its default and its valid range. It reads as a plain number.
///
///     struct FollowTuning {
///       Tunable<float> time_gap{0.9F, 0.1F, 5.0F};  ///< s
///       LOCKSTEP_FIELDS(time_gap)
///     };
///
/// `T` is `float`, `std::int32_t` or `bool`; a switch needs no range.
template <class T>
struct Tunable {
  T value;
  T min = T(0);
  T max = T(1);

  constexpr operator T() const { return value; }
};

}  // namespace lockstep
