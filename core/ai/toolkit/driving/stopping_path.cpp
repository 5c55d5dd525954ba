#include "core/ai/toolkit/driving/stopping_path.h"

namespace lockstep {
namespace {

constexpr float longest_stop = 150.0F;  // m, for the range of the search
constexpr float noticed_after = 0.5F;   // s
constexpr float comfort_share = 0.6F;   // of a vehicle's brakes
constexpr float path_spread = 0.15F;    // m to each side per m ahead, since it may be turning

}  // namespace

bool is_in_stopping_path(const Sim& sim, Point3 place, float radius) {
  bool found = false;
  sim.vehicles_near(bounds_around(place.at, longest_stop), [&](const Vehicle& car) {
    const VehicleSpec& spec = sim.spec(car.class_);
    const float speed = length(car.velocity);
    const Vec2 offset = place.at - car.position;
    const Vec2 way = normalized(car.velocity);
    const float ahead = dot(offset, way);
    const float stop = speed * (noticed_after + speed / (2.0F * comfort_share * spec.brake));
    found =
        found || (speed > sim.tuning().seats.crawl && std::abs(car.y - place.y) < headroom &&
                  ahead > 0.0F && ahead < 0.5F * spec.length + stop + radius &&
                  std::abs(cross(way, offset)) < 0.5F * spec.width + radius + path_spread * ahead);
  });
  return found;
}

}  // namespace lockstep
