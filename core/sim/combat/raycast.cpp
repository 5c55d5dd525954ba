#include "core/sim/combat/raycast.h"

#include "core/sim/props.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

float standing_height(const Sim& sim, const Character& body) {
  if (body.is_seated()) {
    return sim.tuning().damage.roof;
  }
  const BodySpec& spec = sim.spec(body.species);
  if (!body.is_up()) {
    return spec.radius;
  }
  return body.foot->hidden ? 0.5F * spec.height : spec.height.value;
}

/// Returns the fraction at which a ray enters an upright shape. `across` is the part of the ray
/// inside the shape's footprint, in metres, and `heights` is the shape's range of heights.
float ray_entry_fraction(const Ray& ray, float ground_length, Interval across, Interval heights) {
  Interval inside{max(across.from / ground_length, 0.0F), min(across.to / ground_length, 1.0F)};
  if (const float rise = ray.to.y - ray.from.y; std::abs(rise) > 1e-4F) {
    const float low = (heights.from - ray.from.y) / rise;
    const float high = (heights.to - ray.from.y) / rise;
    inside = {max(inside.from, min(low, high)), min(inside.to, max(low, high))};
  } else if (ray.from.y < heights.from || ray.from.y > heights.to) {
    return float_max;
  }
  return inside.empty() ? float_max : inside.from;
}

}  // namespace

RayHit trace(const Sim& sim, const Ray& ray) {
  RayHit first{sim.world().walls.trace(ray.from, ray.to)};
  const float ground_length = max(distance(ray.from.at, ray.to.at), 1e-3F);
  const Vec2 way = normalized(ray.to.at - ray.from.at);
  const Bounds area = bounds_of(ray.from.at, lerp(ray.from.at, ray.to.at, first.share));
  const auto meet = [&](RayHit& hit, EntityId id, Interval across, float y, float height) {
    const float share = across.empty()
                            ? float_max
                            : ray_entry_fraction(ray, ground_length, across, {y, y + height});
    hit = share < hit.share ? RayHit{share, id} : hit;
  };

  const Character* own = sim.character(ray.own);
  sim.vehicles_near(area, [&](const Vehicle& car) {
    if (own == nullptr || own->vehicle != car.id) {
      meet(first, car.id, clip(sim.box_of(car), ray.from.at, way, ground_length), car.y,
           sim.tuning().damage.roof);
    }
  });
  if (ray.through_people) {
    return first;
  }
  for (const Prop& prop : sim.state().pieces) {
    if (prop.is_working_camera()) {
      meet(first, prop.id, clip(Disc{prop.position, prop_radius}, ray.from.at, way), prop.y,
           camera_height);
    } else if (prop.is_flying()) {
      meet(first, prop.id, clip(Disc{prop.position, drone_radius}, ray.from.at, way),
           prop.y - drone_radius, 2.0F * drone_radius);
    }
  }
  RayHit dog = first;
  sim.on_foot_near(area, [&](const Character& body) {
    if (body.id != ray.own && !body.is_dead()) {
      meet(body.species == Species::dog ? dog : first, body.id,
           clip(sim.disc_of(body), ray.from.at, way), body.foot->y, standing_height(sim, body));
    }
  });
  return sim.character(first.entity) != nullptr ? first : dog;
}

Point3 eye_position(const Sim& sim, const Character& body) {
  const Vehicle* car = sim.vehicle(body.vehicle);
  const Point3 feet =
      car != nullptr ? Point3{seat_position(sim, *car, body.seat), car->y} : body.foot->feet();
  return feet.raised(eye_height_ratio * standing_height(sim, body));
}

Point3 centre_position(const Sim& sim, const Character& body) {
  return sim.pose_of(body.id)->feet().raised(0.5F * standing_height(sim, body));
}

}  // namespace lockstep
