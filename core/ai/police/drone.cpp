#include "core/ai/police/drone.h"

namespace lockstep::police {
namespace {

constexpr float roof_clearance = 3.0F;  // m
constexpr int roof_probes = 4;          // a half-second apart, along its flight

/// Returns the lowest height at which a drone clears the roofs on its way.
float height_over_roofs(Vec2 from, Vec2 velocity, const World& world) {
  float highest = -float_max;
  for (int probe = 0; probe <= roof_probes; ++probe) {
    const Vec2 place = from + velocity * (0.5F * static_cast<float>(probe));
    highest = max(highest, world.walls.top_at(place, float_max));
  }
  return highest + roof_clearance;
}

/// Returns the velocity that takes a drone to the last known position, or beside a player that it
/// sees.
Vec2 velocity_toward(const Prop& drone, const Suspect& suspect, const PoliceContext& context) {
  const DroneTuning& tuning = context.tuning.drone;
  const bool sees = is_seen_by_drone(suspect, context);
  const Vec2 offset =
      short_of(context.safe_zones, drone.position, suspect.fix.place.at, tuning.standoff) -
      drone.position;
  const float room = max(length(offset) - (sees ? tuning.standoff.value : 0.0F), 0.0F);
  const Vec2 with_player = suspect.fix.when == context.now() ? suspect.fix.velocity : Vec2{};
  return limit_length(with_player + normalized(offset) * min(room, std::sqrt(tuning.accel * room)),
                      tuning.speed);
}

void fly(const Prop& drone, Vec2 velocity, float height, const PoliceContext& context) {
  const DroneTuning& tuning = context.tuning.drone;
  height = max(height, height_over_roofs(drone.position, velocity, context.sim().world()));
  context.tick.commands.push(
      FlyDrone{drone.id, approach(drone.velocity, velocity, tuning.accel * tick_seconds),
               clamp((height - drone.y) * ticks_per_second, -tuning.climb, tuning.climb)});
}

/// Flies a drone for one tick. Returns whether it is done with.
bool update_drone(Drone& drone, const PoliceContext& context) {
  const DroneTuning& tuning = context.tuning.drone;
  const Prop& prop = *find_by_id(context.sim().state().pieces, drone.id);
  Suspect* suspect = context.suspect(drone.suspect);
  if (!drone.gave_up && (prop.loose || suspect == nullptr || suspect->stars < drone_stars)) {
    drone.gave_up = context.now();
    if (prop.loose && suspect != nullptr) {
      suspect->drone_at = context.now() + to_ticks(tuning.replaced_after);
    }
  }
  if (!drone.gave_up) {
    fly(prop, velocity_toward(prop, *suspect, context), suspect->fix.place.y + tuning.height,
        context);
    return false;
  }
  if (context.now() - *drone.gave_up >= to_ticks(context.tuning.police.gone_after)) {
    context.tick.commands.push(Despawn{drone.id});
    return true;
  }
  if (!prop.loose) {
    fly(prop, direction_of(prop.heading) * -tuning.speed, prop.y + tuning.climb, context);
  }
  return false;
}

/// Sends a drone from behind the last known position.
void send_drone(const Suspect& suspect, const PoliceContext& context) {
  const float heading = context.sim().pose_of(suspect.id)->heading;
  const Vec2 from = suspect.fix.place.at - direction_of(heading) * context.tuning.police.spawn_max;
  const float height = max(suspect.fix.place.y + context.tuning.drone.height,
                           height_over_roofs(from, {}, context.sim().world()));
  const EntityId id =
      context.tick.commands.spawn(SpawnProp{.prop = {.kind = PropKind::drone,
                                                     .at = from,
                                                     .y = height,
                                                     .heading = heading / from_degrees(1.0F)}});
  context.state.drones.push_back({id, suspect.id});
  context.tick.ai_events.push_back({"drone", id, suspect.id});
}

const Drone* drone_after(const Suspect& suspect, const PoliceContext& context) {
  const auto found = std::ranges::find_if(context.state.drones, [&](const Drone& each) {
    return each.suspect == suspect.id && !each.gave_up;
  });
  return found != context.state.drones.end() ? &*found : nullptr;
}

}  // namespace

bool is_seen_by_drone(const Suspect& suspect, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const Drone* drone = drone_after(suspect, context);
  const Prop* prop = drone != nullptr ? find_by_id(sim.state().pieces, drone->id) : nullptr;
  return prop != nullptr && prop->is_flying() && !context.is_safe(suspect) &&
         within(prop->position, sim.pose_of(suspect.id)->position, context.tuning.drone.sight) &&
         has_line_of_sight(sim, {prop->position, prop->y}, *sim.character(suspect.id));
}

void update_drones(const PoliceContext& context) {
  std::erase_if(context.state.drones, [&](Drone& each) { return update_drone(each, context); });
  for (const Suspect& suspect : context.state.suspects) {
    if (suspect.stars >= drone_stars && context.now() >= suspect.drone_at &&
        drone_after(suspect, context) == nullptr) {
      send_drone(suspect, context);
    }
  }
}

}  // namespace lockstep::police
