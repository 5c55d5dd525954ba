#pragma once

// Four positions or directions at once: `Vec2` for `Float4`.

#include "core/base/float4.h"
#include "core/base/vec2.h"

namespace lockstep {

struct Vec2x4 {
  Float4 x;
  Float4 z;

  Vec2 operator[](std::size_t lane) const { return {x[lane], z[lane]}; }

  friend Vec2x4 operator+(Vec2x4 a, Vec2x4 b) { return {a.x + b.x, a.z + b.z}; }
  friend Vec2x4 operator-(Vec2x4 a, Vec2x4 b) { return {a.x - b.x, a.z - b.z}; }
  friend Vec2x4 operator*(Vec2x4 a, Float4 scale) { return {a.x * scale, a.z * scale}; }
  friend Float4 dot(Vec2x4 a, Vec2x4 b) { return a.x * b.x + a.z * b.z; }
  friend Vec2x4 right_of(Vec2x4 direction) { return {direction.z, -direction.x}; }
  friend Float4 cross(Vec2x4 a, Vec2x4 b) { return dot(right_of(a), b); }
  friend Float4 length_squared(Vec2x4 a) { return dot(a, a); }
};

// These are templates so that a `Tunable<float>` converts only to the float.

template <std::same_as<Float4> Real>
Float4 wrap_angle(Real angle) {
  return in_all_lanes(abs(angle) <= pi) ? angle
                                        : Float4(wrap_angle(angle[0]), wrap_angle(angle[1]),
                                                 wrap_angle(angle[2]), wrap_angle(angle[3]));
}

template <std::same_as<Float4> Real>
Vec2x4 direction_of(Real heading) {
  return detail::series::direction_of<Vec2x4>(heading);
}

template <std::same_as<Float4> Real>
Float4 arctangent(Real slope) {
  return detail::series::heading_of<Float4>(slope, 1.0F);
}

template <class Item>
Vec2x4 gather(const std::array<const Item*, 4>& items, Vec2 Item::*member) {
  // Whole pairs are loaded and then dealt out, which takes half the instructions.
  const auto pair = [&](std::size_t first) {
    using Halves [[gnu::vector_size(16)]] = std::uint64_t;
    return reinterpret_cast<Float4::Lanes>(
        Halves{__builtin_bit_cast(std::uint64_t, items[first]->*member),
               __builtin_bit_cast(std::uint64_t, items[first + 1]->*member)});
  };
  return {__builtin_shufflevector(pair(0), pair(2), 0, 2, 4, 6),
          __builtin_shufflevector(pair(0), pair(2), 1, 3, 5, 7)};
}

}  // namespace lockstep
