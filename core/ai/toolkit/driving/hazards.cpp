#include "core/ai/toolkit/driving/hazards.h"

#include "core/ai/toolkit/driving/course.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float crawl_margin = 0.15F;   // m
constexpr float touch_margin = -0.1F;   // m, so that a car which touches something can part from it
constexpr float touching_gap = 0.02F;   // m
constexpr float fastest_other = 40.0F;  // m/s, for the range of the search
constexpr float margins_grow_for = 0.5F;  // s, so that a car which is too near can steer away
constexpr float intent_lasts = 1.2F;      // s for which a turn, a spurt or a stray is expected
constexpr float neighbourhood = 12.0F;    // m
constexpr float strip_margin = 0.5F;      // m

/// Returns the margin to keep from `other` at a crawl. A car that is nearer already may stay so.
float margin_between(const Box& own, const Box& other) {
  const std::optional<Penetration> inside = touch(own.grown(crawl_margin), other);
  if (!inside) {
    return crawl_margin;
  }
  const float gap = crawl_margin - inside->depth;
  return gap > touching_gap ? 0.9F * gap : touch_margin;
}

/// Returns the share of the margins that applies to a body.
float growth(const FutureBody& body) { return body.care * min(body.time / margins_grow_for, 1.0F); }

float outer_radius(const Box& box) { return box.half_length + box.half_width; }

Box nails_of(const SpikeStrip& strip) {
  return box_along(strip.from, strip.rate < 0.0F ? strip.end() : strip.to, 0.0F);
}

/// Returns whether `other` drives behind `own` in the same line, and so has to keep its distance.
bool is_following(const Box& other, const Box& own) {
  const Vec2 place = to_local(own, other.centre);
  return place.z < -own.half_length && std::abs(place.x) < own.half_width + other.half_width &&
         dot(other.forward, own.forward) > 0.0F;
}

}  // namespace

Hazards::Hazards(const Vehicle& car, const DriveGoal& goal, const DriveStyle& style, float reach,
                 float seconds, const NavContext& nav)
    : sim_(nav.sim), tuning_(nav.tuning.wheel.swerve), wall_margin_(crawl_margin) {
  const Box own = sim_.box_of(car);
  sim_.world().walls.query(
      bounds_of(own.grown(crawl_margin)), sim_.height_range_at(car.y),
      [&](const Box& wall) { wall_margin_ = min(wall_margin_, margin_between(own, wall)); });
  if (style.minds_others) {
    gather_vehicles(car, goal, style, reach, seconds);
    gather_people(car, reach, seconds);
  }
  // A car that is already on a strip or in a closed area has to drive out of it.
  for (const SpikeStrip& strip : sim_.state().strips) {
    if (!overlap(own, nails_of(strip))) {
      strips_.push_back(&strip);
    }
  }
  for (const Disc& area : style.keep_out) {
    if (within(area.centre, car.position, area.radius + reach) && !touch(own, area)) {
      closed_.push_back(area);
    }
  }
}

void Hazards::gather_vehicles(const Vehicle& car, const DriveGoal& goal, const DriveStyle& style,
                              float reach, float seconds) {
  const Box own = sim_.box_of(car);
  const Bounds area = bounds_around(car.position, reach + fastest_other * seconds);
  sim_.vehicles_near(area, [&](const Vehicle& other) {
    const Box box = sim_.box_of(other);
    const float speed = length(other.velocity);
    const bool is_target = other.id == goal.vehicle;
    if (other.id == car.id || (is_target && style.ram) ||
        !within(other.position, car.position, reach + speed * seconds + box.half_length) ||
        (car.speed() >= 0.0F && speed > min_moving_speed && is_following(box, own))) {
      return;
    }
    has_neighbour_ =
        has_neighbour_ || (other.driver != EntityId::none && !is_target &&
                           within(other.position, car.position, neighbourhood + speed * seconds));
    // A car that has stopped in the driver's way is taken to be waiting for it.
    const bool may_pull_away = other.driver != EntityId::none && !is_target && speed > rest_speed;
    vehicles_.push_back(
        {box, other.velocity, other.y, speed, other.spin, sim_.spec(other.class_).brake,
         may_pull_away ? tuning_.others_accel.value : 0.0F, margin_between(own, box), is_target,
         dot(other.velocity, own.forward) > 0.7F * speed && to_local(own, box.centre).z > 0.0F});
  });
}

void Hazards::gather_people(const Vehicle& car, float reach, float seconds) {
  const float on_foot = reach + sim_.spec(Species::person).run * seconds;
  sim_.on_foot_near(bounds_around(car.position, on_foot), [&](const Character& each) {
    if (!each.is_dead() &&
        within(each.foot->position, car.position, reach + length(each.foot->velocity) * seconds)) {
      people_.push_back(&each);
      has_neighbour_ = has_neighbour_ || within(each.foot->position, car.position, neighbourhood);
    }
  });
}

/// Returns a box that covers the stretch on which the vehicle may be.
Box Hazards::predict(const OtherVehicle& other, float time, Forecast forecast) const {
  if (other.speed <= rest_speed) {
    return other.box;
  }
  const float intent = min(time, intent_lasts);
  const float farthest = other.speed * time + 0.5F * other.accel * square(intent);
  const float slowing_for = min(time, other.speed / other.brake);
  const float nearest =
      forecast != Forecast::steady
          ? slowing_for * (other.speed - 0.5F * other.brake * slowing_for)
          : other.speed *
                (time - (other.is_target ? 0.0F : tuning_.headway * min(0.5F * time, 1.0F)));
  const float middle = 0.5F * (nearest + farthest);
  const float on_arc = min(middle, other.speed * intent);
  const float turn = clamp(other.spin * on_arc / other.speed, -0.5F * pi, 0.5F * pi);
  const auto turned = [](Vec2 way, Vec2 by) { return way * by.z + right_of(way) * by.x; };
  const Vec2 half = direction_of(0.5F * turn);
  const Vec2 chord = turned(other.velocity * (1.0F / other.speed), half);
  const Vec2 onward = turned(chord, half);
  Box box = other.box;
  box.forward = turned(turned(box.forward, half), half);
  box.centre += chord * on_arc + onward * (middle - on_arc);
  box.half_length += 0.5F * (farthest - nearest) * std::abs(dot(onward, box.forward));
  box.half_width += 0.5F * (farthest - nearest) * std::abs(cross(onward, box.forward));
  return box;
}

float Hazards::berth_of(const FutureBody& body) const {
  return min(tuning_.berth * body.speed, tuning_.most_berth) * growth(body);
}

bool Hazards::meets_vehicle(const FutureBody& body, Forecast forecast) const {
  const float berth = berth_of(body);
  const float own_reach = outer_radius(body.box) + berth + crawl_margin;
  return std::ranges::any_of(vehicles_, [&](const OtherVehicle& other) {
    const float travel = (other.speed + other.accel * intent_lasts) * body.time;
    return (other.is_leader || forecast != Forecast::leaders) &&
           within(other.box.centre, body.box.centre,
                  own_reach + outer_radius(other.box) + travel) &&
           std::abs(other.y - body.y) < sim_.physics().height &&
           overlap(body.box.grown(other.margin + berth), predict(other, body.time, forecast));
  });
}

bool Hazards::hems_in(const FutureBody& body) const {
  Box nose = body.box;
  nose.centre += nose.forward * tuning_.standoff;
  return std::ranges::any_of(vehicles_, [&](const OtherVehicle& other) {
    return !other.is_target && std::abs(other.y - body.y) < sim_.physics().height &&
           other.speed < min_moving_speed && overlap(nose, other.box);
  });
}

bool Hazards::meets_person(const FutureBody& body) const {
  const bool can_hurt = body.speed > tuning_.harmless;
  return body.speed > 0.0F && std::ranges::any_of(people_, [&](const Character* each) {
           const CharacterMotion& foot = *each->foot;
           Disc room{foot.position + foot.velocity * body.time, sim_.spec(each->species).radius};
           if (can_hurt) {
             room.radius += tuning_.person_berth * growth(body) + body.care * tuning_.person_stray *
                                                                      length(foot.velocity) *
                                                                      min(body.time, intent_lasts);
           }
           if (!within(room.centre, body.box.centre, room.radius + outer_radius(body.box)) ||
               std::abs(foot.y - body.y) >= sim_.physics().height) {
             return false;
           }
           // At a crawl, somebody at the side of the car only steps aside.
           const std::optional<Penetration> contact = touch(body.box, room);
           return contact && (can_hurt || dot(contact->normal, body.box.forward) > 0.5F);
         });
}

bool Hazards::meets_fixture(const FutureBody& body) const {
  if (body.speed == 0.0F) {
    return false;
  }
  const auto is_on = [&](const SpikeStrip* strip) {
    return std::abs(strip->y - body.y) < sim_.physics().height &&
           overlap(body.box.grown(strip_margin * growth(body)), nails_of(*strip));
  };
  const auto is_in = [&](const Disc& area) {
    return touch(body.box.grown(crawl_margin), area).has_value();
  };
  return std::ranges::any_of(strips_, is_on) || std::ranges::any_of(closed_, is_in) ||
         sim_.world().walls.touch(
             body.box.grown(wall_margin_ + 0.5F * berth_of(body)),
             sim_.height_range_of(body.box.grown(wall_margin_ + 0.5F * berth_of(body)), body.y));
}

}  // namespace lockstep
