#pragma once

// Four floats in one vector register. Each lane gets the bits that a float would, on every
// processor, so a formula is written once, as a template, for both `float` and `Float4`. Such a
// formula branches by `select`.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "core/base/trig.h"
#include "core/base/tunable.h"

namespace lockstep {

/// Four bools.
struct Mask4 {
  using Lanes [[gnu::vector_size(16)]] = std::int32_t;
  Lanes lanes;  ///< all bits set, or none

  friend Mask4 operator&&(Mask4 a, Mask4 b) { return {a.lanes & b.lanes}; }
  friend Mask4 operator||(Mask4 a, Mask4 b) { return {a.lanes | b.lanes}; }
  friend Mask4 operator!(Mask4 a) { return {~a.lanes}; }
  bool operator[](std::size_t lane) const { return lanes[lane] != 0; }

  /// Returns bit `n` for the lane `n`.
  [[nodiscard]] int bits() const {
#ifdef __SSE__
    return _mm_movemask_ps(reinterpret_cast<__m128>(lanes));
#else
    return (lanes[0] & 1) | (lanes[1] & 2) | (lanes[2] & 4) | (lanes[3] & 8);
#endif
  }
};

struct Float4 {
  using Lanes [[gnu::vector_size(16)]] = float;
  Lanes lanes;

  Float4(Lanes four) : lanes(four) {}
  Float4(float a, float b, float c, float d) : lanes{a, b, c, d} {}
  Float4(float all) : lanes{all, all, all, all} {}
  Float4(const Tunable<float>& all) : Float4(all.value) {}

  float operator[](std::size_t lane) const { return lanes[lane]; }

  friend Float4 operator+(Float4 a, Float4 b) { return a.lanes + b.lanes; }
  friend Float4 operator-(Float4 a, Float4 b) { return a.lanes - b.lanes; }
  friend Float4 operator*(Float4 a, Float4 b) { return a.lanes * b.lanes; }
  friend Float4 operator/(Float4 a, Float4 b) { return a.lanes / b.lanes; }
  friend Float4 operator-(Float4 a) { return -a.lanes; }
  friend Mask4 operator<(Float4 a, Float4 b) { return {a.lanes < b.lanes}; }
  friend Mask4 operator<=(Float4 a, Float4 b) { return {a.lanes <= b.lanes}; }
  friend Mask4 operator>(Float4 a, Float4 b) { return b < a; }
  friend Mask4 operator>=(Float4 a, Float4 b) { return b <= a; }

  friend Float4 abs(Float4 a) {
    return reinterpret_cast<Lanes>(reinterpret_cast<Mask4::Lanes>(a.lanes) & 0x7FFFFFFF);
  }
#ifdef __SSE__
  friend Float4 min(Float4 a, Float4 b) { return _mm_min_ps(b.lanes, a.lanes); }
  friend Float4 max(Float4 a, Float4 b) { return _mm_max_ps(b.lanes, a.lanes); }
  friend Float4 sqrt(Float4 a) { return _mm_sqrt_ps(a.lanes); }
#else
  friend Float4 min(Float4 a, Float4 b) { return b.lanes < a.lanes ? b.lanes : a.lanes; }
  friend Float4 max(Float4 a, Float4 b) { return a.lanes < b.lanes ? b.lanes : a.lanes; }
  friend Float4 sqrt(Float4 a) {
    return {std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
  }
#endif
  friend Float4 clamp(Float4 value, Float4 low, Float4 high) { return min(max(value, low), high); }
  friend Float4 square(Float4 value) { return value * value; }
  friend Float4 lerp(Float4 from, Float4 to, Float4 share) { return from + (to - from) * share; }
  friend Float4 approach(Float4 from, Float4 to, Float4 step) {
    return clamp(to, from - step, from + step);
  }
};

using detail::series::select;
using std::abs;
using std::sqrt;

/// Both values are always computed. A rare and costly one goes under `if (in_any_lane(...))`.
inline Float4 select(Mask4 holds, Float4 then, Float4 otherwise) {
  const auto bits = [](Float4 value) { return reinterpret_cast<Mask4::Lanes>(value.lanes); };
  return reinterpret_cast<Float4::Lanes>((holds.lanes & bits(then)) |
                                         (~holds.lanes & bits(otherwise)));
}

template <std::same_as<Float4> Real>
Float4 sign(Real value) {
  return select(value < 0.0F, -1.0F, 1.0F);
}

constexpr bool in_any_lane(bool holds) { return holds; }
inline bool in_any_lane(Mask4 holds) { return holds.bits() != 0; }
inline bool in_all_lanes(Mask4 holds) { return holds.bits() == 0xF; }

namespace detail {

template <class Work>
[[gnu::flatten]] void run_plain(Work& work) {
  work();
}

#if defined(__x86_64__) && !defined(__AVX__) && !defined(_WIN32)
#define LOCKSTEP_AVX_DISPATCH
template <class Work>
[[gnu::flatten, gnu::target("avx")]] void run_with_avx(Work& work) {
  work();
}
#endif

}  // namespace detail

/// Runs `work` as one function, with AVX's encodings if the processor has them. They need fewer
/// instructions for the same arithmetic, and AVX has no fused multiply-add.
template <class Work>
void run_vectorised(Work&& work) {
#ifdef LOCKSTEP_AVX_DISPATCH
  if (__builtin_cpu_supports("avx")) {
    return detail::run_with_avx(work);
  }
#endif
  detail::run_plain(work);
}

/// A parameter that converts to a formula's number type, instead of deciding it.
template <class Real>
using Like = std::type_identity_t<Real>;

/// Returns `get(item)` of four items, each in its lane: a `Mask4` for bools, or else a `Float4`.
template <class Item, class Get>
auto gather(const std::array<const Item*, 4>& items, Get&& get) {
  const auto [a, b, c, d] = items;
  if constexpr (std::is_same_v<decltype(get(*a)), bool>) {
    return Mask4{-Mask4::Lanes{get(*a), get(*b), get(*c), get(*d)}};
  } else if constexpr (std::is_integral_v<decltype(get(*a))>) {
    return Float4(
        __builtin_convertvector((Mask4::Lanes{get(*a), get(*b), get(*c), get(*d)}), Float4::Lanes));
  } else {
    return Float4(get(*a), get(*b), get(*c), get(*d));
  }
}

/// The same for a member.
template <class Item, class Member>
auto gather(const std::array<const Item*, 4>& items, Member Item::*member) {
  return gather(items, [member](const Item& item) { return item.*member; });
}

}  // namespace lockstep
