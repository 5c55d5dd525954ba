#include "core/ai/toolkit/combat/derived_cover.h"

#include "core/base/trig.h"
#include "core/sim/combat/raycast.h"

namespace lockstep {
namespace {

constexpr float cover_wall_gap = 0.2F;  // m between a body and its wall
constexpr float cover_spacing = 0.6F;   // m between candidates, counted from each end of a side
constexpr float floor_probe = 0.5F;     // m between tests of the floor along a walk

}  // namespace

std::vector<CoverPoint> CoverFinder::candidates(float radius) const {
  const Point3 feet = body_.foot->feet();
  const Bounds area = bounds_around(feet.at, radius);
  const float crouched = feet.y + 0.5F * spec().height;
  std::vector<CoverPoint> points;
  sim_.world().walls.query(area, {crouched, crouched},
                           [&](const Box& wall) { add_sides(wall, radius, points); });
  sim_.vehicles_near(area, [&](const Vehicle& car) {
    if (car.is_parked()) {
      add_sides(sim_.box_of(car), radius, points);
    }
  });
  return points;
}

void CoverFinder::add_sides(const Box& solid, float radius, std::vector<CoverPoint>& points) const {
  const Point3 feet = body_.foot->feet();
  const Vec2 right = right_of(solid.forward);
  for (const Vec2 out : {solid.forward, right, -solid.forward, -right}) {
    const Vec2 along = right_of(out);
    const float half = solid.extent_along(along);
    const Vec2 middle =
        solid.centre + out * (solid.extent_along(out) + spec().radius + cover_wall_gap);
    if (half < spec().radius || dot(threat_.at - middle, out) >= 0.0F) {
      continue;
    }
    const float heading = heading_of(-out) * 180.0F / pi;
    const auto steps = static_cast<int>(std::ceil(half / cover_spacing));
    for (int step = 1 - steps; step < steps; ++step) {
      const Vec2 at =
          middle + along * (half * static_cast<float>(step) / static_cast<float>(steps));
      if (within(at, feet.at, radius)) {
        points.push_back(
            {at, heading, sim_.world().surface_at(at, feet.y, sim_.tuning().foot.step)});
      }
    }
  }
}

bool CoverFinder::is_usable(const CoverPoint& point) const {
  if (sim_.check(body_.species, {point.at, point.y}) != Refusal::none || !protects(point)) {
    return false;
  }
  const std::optional<Vec2> loophole = firing_position(point);
  const Vec2 here = body_.foot->position;
  return loophole && (is_walkable(here, point.at) || is_walkable(here, *loophole));
}

bool CoverFinder::protects(const CoverPoint& point) const {
  const Point3 muzzle = threat_.raised(eye_height_ratio * sim_.spec(Species::person).height);
  const Vec2 shoulder = right_of(normalized(point.at - threat_.at)) * spec().radius;
  const float head = point.y + 0.5F * spec().height;
  return is_screened(muzzle, {point.at + shoulder, head}) &&
         is_screened(muzzle, {point.at - shoulder, head}) && is_screened(muzzle, {point.at, head});
}

std::optional<Vec2> CoverFinder::firing_position(const CoverPoint& point) const {
  const Vec2 step = right_of(direction_of(from_degrees(point.heading))) * peek_;
  const Point3 mark = threat_.raised(0.5F * sim_.spec(Species::person).height);
  for (const float share : {0.0F, 1.0F, -1.0F, 0.6F, -0.6F}) {
    const Vec2 place = point.at + step * share;
    if (!is_screened({place, point.y + eye_height_ratio * spec().height}, mark) &&
        is_walkable(point.at, place)) {
      return place;
    }
  }
  return std::nullopt;
}

bool CoverFinder::is_walkable(Vec2 from, Vec2 to) const {
  const float step = sim_.tuning().foot.step;
  const auto probes = static_cast<int>(std::ceil(distance(from, to) / floor_probe));
  float y = body_.foot->y;
  for (int probe = 1; probe <= probes; ++probe) {
    const Vec2 at = lerp(from, to, static_cast<float>(probe) / static_cast<float>(probes));
    const float floor = sim_.world().surface_at(at, y, step);
    const Refusal refusal = sim_.check(body_.species, {at, floor});
    if (y - floor > step || refusal != Refusal::none) {
      return false;
    }
    y = floor;
  }
  return true;
}

/// A vehicle that may drive off is no screen.
bool CoverFinder::is_screened(Point3 from, Point3 to) const {
  const RayHit hit = trace(sim_, {from, to, {}, true});
  const Vehicle* car = sim_.vehicle(hit.entity);
  return car != nullptr ? car->is_parked() || sim_.world().walls.trace(from, to) < 1.0F
                        : hit.share < 1.0F;
}

}  // namespace lockstep
