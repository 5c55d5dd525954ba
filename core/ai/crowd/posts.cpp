#include "core/ai/crowd/posts.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::crowd {
namespace {

constexpr float door_tolerance = 0.9F;  // m; allows for somebody standing in the door

Input go_inside_at(Vec2 door, Pedestrian& self, const Character& body, float pace,
                   const CrowdContext& context) {
  const bool there = within(body.foot->position, door, door_tolerance);
  if (there || !self.mode.is(PedestrianMode::duck)) {
    self.mode.enter(there ? PedestrianMode::inside : PedestrianMode::walk, context.now());
  }
  return step_to(self.walk, body, door, pace, context).value_or(Input{});
}

/// Returns the front door of a bus that stands at the stop, if one does.
std::optional<Vec2> bus_door_at(const Spot& stop, const CrowdContext& context) {
  const Sim& sim = context.sim();
  std::optional<Vec2> door;
  sim.vehicles_near(bounds_around(stop.place.at, context.pedestrians.bus_within), [&](const Vehicle&
                                                                                          car) {
    if (car.class_ != VehicleClass::bus || car.driver == EntityId::none || car.velocity != Vec2{}) {
      return;
    }
    const Box body = sim.box_of(car);
    const float door_side = to_local(body, door_position(sim, car, 1)).x;
    const Vec2 front = from_local(body, {door_side, body.half_length - context.pedestrians.aside});
    if (within(front, stop.place.at, context.pedestrians.bus_within) &&
        to_local(body, stop.place.at).x * door_side > 0.0F) {
      door = front;
    }
  });
  return door;
}

/// Gives its spot up, and strolls on from the pavement beside it.
Input stroll_on(Pedestrian& self, const CrowdContext& context) {
  const std::uint32_t node = context.pavements.spots[*self.spot].node;
  self.course = {node, node};
  self.spot.reset();
  self.stops.clear();
  self.at_post = false;
  self.mode.enter(PedestrianMode::return_, context.now());
  return {};
}

/// Walks to the post and stays there, for a time that starts on arrival.
Input stand_at_post(Pedestrian& self, const Character& body, const Placement& post,
                    const CrowdContext& context, Random& random) {
  const PedestrianTuning& tuning = context.pedestrians;
  // Once there, it does not step back for every nudge.
  const bool settled =
      self.until != 0 && within(body.foot->position, post.position, 0.5F * tuning.aside);
  if (const std::optional<Input> input =
          settled ? std::nullopt
                  : step_to(self.walk, body, post.position, tuning.stroll, context)) {
    self.mode.enter(PedestrianMode::walk, context.now());
    return *input;
  }
  const bool sits = self.role == PedestrianRole::sitter;
  if (self.until == 0) {
    const RandomRange& stay = self.role == PedestrianRole::smoker ? tuning.smoke : tuning.shop;
    self.until = (sits ? tuning.sit : stay).end(context.now(), random);
  }
  const PedestrianMode standing =
      self.role == PedestrianRole::queuer ? PedestrianMode::wait : PedestrianMode::stand;
  self.mode.enter(sits ? PedestrianMode::sit : standing, context.now());
  return stand_toward(direction_of(post.heading));
}

/// Walks a shopkeeper to the pavement's next node, from which it returns.
Input step_out(Pedestrian& self, const Character& body, const CrowdContext& context) {
  const PavementNode& own = context.node(context.pavements.doors[*self.door].node);
  const auto* next = std::find_if(own.links.begin(), own.links.end(),
                                  [](const PavementLink& each) { return !each.crossing; });
  const Vec2 place = next != own.links.end() ? context.node(next->to).place.at : own.place.at;
  self.stepping_out = !within(body.foot->position, place, door_tolerance);
  self.until = 0;
  self.mode.enter(PedestrianMode::walk, context.now());
  return step_to(self.walk, body, place, context.pedestrians.stroll, context).value_or(Input{});
}

}  // namespace

Placement post_of(const Pedestrian& self, int ahead_in_queue, const CrowdContext& context) {
  const auto beside = [&](Point3 place, Vec2 facing, float steps) {
    return Placement{place.at + right_of(facing) * (steps * context.pedestrians.aside), place.y,
                     heading_of(facing)};
  };
  if (self.door) {
    const Door& door = context.pavements.doors[*self.door];
    return beside(door.place, door.outward, self.role == PedestrianRole::smoker ? 1.0F : 0.0F);
  }
  const Spot& spot = context.pavements.spots[*self.spot];
  if (self.role == PedestrianRole::queuer) {
    // The queue runs back along the bus.
    const float back = -kerb_side(context.sim().world().level.drive_on);
    return beside(spot.place, spot.facing, back * static_cast<float>(ahead_in_queue));
  }
  return beside(spot.place, spot.facing, self.role == PedestrianRole::vendor ? 1.0F : 0.0F);
}

Input go_in(Pedestrian& self, const Character& body, float pace, const CrowdContext& context) {
  return go_inside_at(context.pavements.doors[*self.door].place.at, self, body, pace, context);
}

Input act_at_post(Pedestrian& self, const Character& body, const PedestrianLimits& limits,
                  const CrowdContext& context, Random& random) {
  const DayTuning& hours = context.crowd.hours;
  const bool time_is_up = self.until != 0 && context.now() >= self.until;
  switch (self.role) {
    case PedestrianRole::shopkeeper:
      if (!hours.shops.contains(context.hour)) {
        return go_in(self, body, context.pedestrians.stroll, context);
      }
      if (time_is_up || self.stepping_out) {
        return step_out(self, body, context);
      }
      break;
    case PedestrianRole::smoker:
      if (time_is_up) {
        return go_in(self, body, context.pedestrians.stroll, context);
      }
      break;
    case PedestrianRole::queuer:
      if (const std::optional<Vec2> door =
              bus_door_at(context.pavements.spots[*self.spot], context)) {
        return go_inside_at(*door, self, body, context.pedestrians.brisk, context);
      }
      if (!hours.buses.contains(context.hour)) {
        return stroll_on(self, context);
      }
      break;
    case PedestrianRole::vendor:
    case PedestrianRole::sitter:
      if (self.role == PedestrianRole::sitter ? time_is_up : !hours.shops.contains(context.hour)) {
        return stroll_on(self, context);
      }
      break;
    default: return go_in(self, body, context.pedestrians.brisk, context);  // a commuter, at work
  }
  return stand_at_post(self, body, post_of(self, limits.ahead_in_queue, context), context, random);
}

}  // namespace lockstep::crowd
