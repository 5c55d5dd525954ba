// g++ 12 fuses multiply-adds in this loop when it vectorises it, whatever -ffp-contract says. It is
// built with -O3 -march=native and the flags that lockstep::base hands on, and must not be fused.

#include <cstdio>
#include <vector>

#include "core/base/random.h"
#include "core/base/vec2.h"

namespace {

using lockstep::Vec2;

[[gnu::noinline]] void rotate(Vec2* points, std::size_t count, float cosine, float sine) {
  for (std::size_t index = 0; index < count; ++index) {
    const float x = points[index].x;
    const float z = points[index].z;
    points[index].x = x * cosine - z * sine;
    points[index].z = x * sine + z * cosine;
  }
}

/// Rounded on its own: no compiler fuses through a volatile.
float product(float a, float b) {
  const volatile float result = a * b;
  return result;
}

}  // namespace

int main() {
  lockstep::Random random{1};
  std::vector<Vec2> points(1024);
  for (Vec2& point : points) {
    point = {random.share(), random.share()};
  }
  const Vec2 turn{random.share(), random.share()};
  std::vector<Vec2> rotated = points;
  rotate(rotated.data(), rotated.size(), turn.x, turn.z);
  int fused = 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 point = points[index];

    const Vec2 expected{product(point.x, turn.x) - product(point.z, turn.z),
                        product(point.x, turn.z) + product(point.z, turn.x)};
    fused += rotated[index] == expected ? 0 : 1;
  }
  std::printf("%d of %zu rotations were fused\n", fused, points.size());
  return fused == 0 ? 0 : 1;
}
