#include "core/ai/traffic/perception/pedestrians.h"

#include "core/ai/toolkit/driving/car_following.h"

namespace lockstep::traffic {
namespace {

constexpr float stride = 1.0F;      // m between the places along its route at which a car is tested
constexpr int bisection_steps = 6;  // within a stride, to find the first touch

/// Tests a car's route against one body on foot.
class Encounter {
 public:
  Encounter(const Driver& self, const Car& car, const Character& body,
            const TrafficContext& context)
      : self_(self),
        car_(car),
        around_(context),
        foot_(*body.foot),
        kept_{foot_.position, context.sim.disc_of(body).radius + context.tuning.yield.margin},
        beside_(to_local(context.sim.box_of(*car.vehicle), foot_.position).z <
                0.5F * car.spec->length),
        at_its_side_(beside_ && touch(context.sim.box_of(*car.vehicle), kept_)) {}

  /// Returns the metres that the car can drive before it is too close, if that is within `tried`.
  [[nodiscard, gnu::noinline]] std::optional<float> gap(Interval tried) const {
    const std::optional<float> polite = first_touch(tried, around_.tuning.yield.spare);
    // Instead of braking hard and stopping across somebody's path, it passes first if it can.
    // One that is already braking hard keeps to that.
    const float comfortable = around_.tuning.drive.comfort_brake;
    const bool too_late = polite && braking_needed(car_.speed, 0.0F, *polite) > comfortable &&
                          self_.accel_command > -0.75F * comfortable;
    return too_late && !first_touch(tried, 0.0F) ? std::nullopt : polite;
  }

 private:
  [[nodiscard]] std::optional<float> first_touch(Interval tried, float spare) const {
    float ahead = max(tried.from, 0.0F);
    while (ahead <= tried.to && !too_close(ahead, spare)) {
      ahead += stride;
    }
    if (ahead > tried.to) {
      return std::nullopt;
    }
    float clear = max(ahead - stride, 0.0F);
    for (int halving = 0; halving < bisection_steps; ++halving) {
      const float middle = 0.5F * (clear + ahead);
      (too_close(middle, spare) ? ahead : clear) = middle;
    }
    return clear + around_.tuning.yield.margin;
  }

  /// Returns whether the car, `ahead` metres on, overlaps the body, or has its front where the body
  /// may have walked `spare` seconds later.
  [[nodiscard]] bool too_close(float ahead, float spare) const {
    const Tuning& tuning = around_.tuning;
    const LinePoint axle = point_ahead(self_.route, around_.tracks, ahead);
    const Vec2 middle = axle.at + axle.direction * (0.5F * car_.spec->wheelbase) +
                        right_of(axle.direction) * (self_.kerb_offset() + self_.offset_at(ahead));
    const Box whole{middle, axle.direction, 0.5F * car_.spec->length, 0.5F * car_.spec->width};
    if (keeps_to_one_side(whole)) {
      return false;
    }
    if (touch(whole, kept_)) {
      return !at_its_side_;
    }
    if (beside_ || foot_.velocity == Vec2{}) {
      return false;
    }
    const Box front{middle + axle.direction * (whole.half_length - 0.5F * stride), axle.direction,
                    0.5F * stride, whole.half_width};
    const float seconds =
        min(ahead / max(car_.speed, tuning.drive.crawl) + spare, tuning.yield.foresight);
    const Vec2 walked = foot_.position + foot_.velocity * seconds;
    return touch(front, Disc{walked, kept_.radius}) ||
           overlap(front, box_along(foot_.position, walked, kept_.radius));
  }

  /// An early exit for most bodies: returns whether its whole predicted path is well to one side of
  /// the car.
  [[nodiscard]] bool keeps_to_one_side(const Box& car) const {
    const float now = cross(car.forward, foot_.position - car.centre);
    const float then = now + cross(car.forward, foot_.velocity) * around_.tuning.yield.foresight;
    const float clear = car.half_width + kept_.radius + rounding_margin;
    return min(now, then) > clear || max(now, then) < -clear;
  }

  const Driver& self_;
  const Car& car_;
  const TrafficContext& around_;
  const CharacterMotion& foot_;
  Disc kept_;
  bool beside_;       ///< the front has passed the body
  bool at_its_side_;  ///< so close that, if the car waited, they would stay so for ever
};

}  // namespace

std::optional<Leader> find_person(const Driver& self, const Car& car,
                                  const TrafficContext& context) {
  if (context.people.empty()) {
    return std::nullopt;
  }
  const Route& route = self.route;
  std::optional<Leader> first;
  float nearest = car.horizon;
  float start = -route.along;  // m from the rear axle to the start of the leg
  for (std::size_t leg = route.current; leg < route.tracks.size() && start - car.nose < nearest;
       ++leg) {
    context.people.on(route.tracks[leg], [&](const Character& body, Interval along) {
      const Interval tried{start + along.from - car.nose, min(start + along.to, nearest)};
      const std::optional<float> gap = Encounter(self, car, body, context).gap(tried);
      if (gap && *gap < nearest) {
        nearest = *gap;
        const Occupant who{.id = body.id,
                           .along = along,
                           .presence = Presence::obstacle,
                           .walking = !within(body.foot->velocity, {}, standing_speed)};
        first = {who, nearest, leg};
      }
    });
    start += context.tracks[route.tracks[leg]].length();
  }
  return first;
}

}  // namespace lockstep::traffic
