#include "core/ai/police/roadblocks.h"

#include "core/ai/police/dispatch.h"
#include "core/ai/police/spawn_places.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::police {
namespace {

constexpr float lane_reach = 6.0F;       // m from a lane's middle that count as in it
constexpr float clear_of_ends = 6.0F;    // m between a roadblock and a junction
constexpr float closures_apart = 25.0F;  // m
constexpr float behind_car = 2.5F;       // m from a car's centre to its officer
constexpr int max_lanes_ahead = 32;

/// Returns the first place on a lane that is `ahead` metres on or more, for a car that goes as
/// straight as it can.
std::optional<TrackPosition> place_straight_ahead(const Pose& car, float ahead,
                                                  const World& world) {
  std::optional<TrackPosition> place = world.nearest_lane(car.position, car.velocity, lane_reach);
  for (int count = 0; place && count < max_lanes_ahead; ++count) {
    const Track& lane = world.tracks[place->track];
    if (const float along = max(place->along + ahead, clear_of_ends);
        along <= lane.length() - clear_of_ends) {
      return TrackPosition{place->track, along};
    }
    if (lane.next.empty()) {
      break;
    }
    const Track& turn = world.tracks[std::ranges::max(lane.next, {}, [&](TrackId id) {
      return dot(world.tracks[id].line.back().direction, lane.line.back().direction);
    })];
    ahead -= lane.length() - place->along + turn.length();
    place = {turn.next.front(), 0.0F};
  }
  return std::nullopt;
}

/// Returns whether a car and the officer behind it have room, with nobody standing there.
bool has_room(const Placement& car, const Placement& officer, const PoliceContext& context) {
  const Sim& sim = context.sim();
  bool is_crowded = false;
  sim.on_foot_near(bounds_around(car.position, 0.5F * sim.spec(VehicleClass::police).length),
                   [&](const Character& each) {
                     is_crowded =
                         is_crowded || within(each.foot->position, car.position,
                                              0.6F * sim.spec(VehicleClass::police).length);
                   });
  return !is_crowded && can_put_car(car, context) &&
         sim.check(Species::person, officer.feet()) == Refusal::none;
}

/// Closes the whole road at `site`, if there is room.
void block_road(Suspect& suspect, TrackPosition site, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const RoadblockTuning& tuning = context.tuning.roadblocks;
  const RoadSection road(sim.world(), site);
  const Point3 middle = road.middle;
  const Vec2 across = right_of(road.direction);
  const float pitch = sim.spec(VehicleClass::police).length + tuning.gap;
  const float count = max(std::floor(2.0F * road.half_width / pitch + 0.75F), 1.0F);
  std::vector<std::pair<Placement, Placement>> posts(static_cast<std::size_t>(count));
  float offset = -0.5F * (count - 1.0F) * pitch;
  for (auto& [car, officer] : posts) {
    car = {middle.at + across * offset, middle.y, heading_of(across)};
    officer = {car.position + road.direction * behind_car, middle.y, heading_of(-road.direction)};
    offset += pitch;
    if (!has_room(car, officer, context)) {
      return;
    }
  }
  if (is_road_taken({middle.at, road.half_width}, context)) {
    return;
  }
  for (const auto& [car, officer] : posts) {
    const EntityId id = context.tick.commands.spawn(VehicleClass::police, car, false).id;
    context.state.units.push_back({.number = index_of(id),
                                   .car = id,
                                   .suspect = suspect.id,
                                   .blocks_until = context.now() + to_ticks(tuning.stands_for)});
    add_officer({.place = officer}, context);
  }
  context.tick.ai_events.push_back(
      {"roadblock", context.state.units.back().car, suspect.id, count});
  suspect.roadblock_at = context.now() + to_ticks(tuning.every);
}

}  // namespace

bool is_road_taken(const Disc& stretch, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const auto is_near = [&](const PoliceUnit& unit) {
    const Vehicle* car = sim.vehicle(unit.car);
    if (car == nullptr) {
      return false;
    }
    const float stop = square(length(car->velocity)) / sim.spec(car->class_).brake;
    return unit.blocks_until
               ? within(car->position, stretch.centre, closures_apart)
               : within(car->position + normalized(car->velocity) * (0.5F * stop), stretch.centre,
                        stretch.radius + 0.5F * stop + sim.spec(car->class_).length);
  };
  return is_in_any(context.safe_zones, stretch.centre, stretch.radius + behind_car) ||
         is_spawn_queued_near(stretch.centre, closures_apart, context.tick.commands) ||
         std::ranges::any_of(context.state.units, is_near) ||
         std::ranges::any_of(context.state.strips, [&](const StripUnit& strip) {
           return !strip.reeled && within(strip.middle, stretch.centre, closures_apart);
         });
}

void update_roadblocks(const PoliceContext& context) {
  const Sim& sim = context.sim();
  for (Suspect& suspect : context.state.suspects) {
    const Pose car = *sim.pose_of(suspect.id);
    if (suspect.stars >= roadblock_stars && context.now() >= suspect.roadblock_at &&
        suspect.fix.when == context.now() && sim.character(suspect.id)->is_driving() &&
        length(car.velocity) > context.tuning.strips.speed) {
      if (const std::optional<TrackPosition> site =
              place_straight_ahead(car, context.tuning.roadblocks.ahead, sim.world())) {
        block_road(suspect, *site, context);
      }
    }
  }
}

}  // namespace lockstep::police
