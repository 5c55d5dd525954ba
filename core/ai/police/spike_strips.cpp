#include "core/ai/police/spike_strips.h"

#include "core/ai/police/dispatch.h"
#include "core/ai/police/roadblocks.h"
#include "core/ai/police/spawn_places.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::police {
namespace {

constexpr float lane_tolerance = 6.0F;  // m from a lane's middle that count as in it
constexpr float kerb_offset = 0.8F;     // m beyond the road's edge
constexpr int max_bends = 32;

/// Returns the end of the lane before the first junction ahead, or failing that before the first
/// bend that is far enough. Returns nothing if a junction is too near.
std::optional<TrackPosition> site_ahead(const Pose& car, const World& world,
                                        const StripTuning& tuning) {
  std::optional<TrackPosition> place =
      world.nearest_lane(car.position, car.velocity, lane_tolerance);
  std::optional<TrackPosition> bend;
  float ahead = place ? -place->along : float_max;
  for (int count = 0; place && count < max_bends; ++count) {
    const Track& lane = world.tracks[place->track];
    ahead += lane.length();
    const TrackPosition end{place->track, max(lane.length() - tuning.short_of, 0.0F)};
    if (ahead > tuning.farthest) {
      break;
    }
    if (world.plan.junctions[lane.junction].is_crossing()) {
      return ahead >= tuning.nearest ? std::optional(end) : std::nullopt;
    }
    bend = !bend && ahead >= tuning.nearest ? end : bend;
    if (lane.next.empty() || world.plan.junctions[lane.junction].arms.size() < 2) {
      break;
    }
    ahead += world.tracks[lane.next.front()].length();
    place->track = world.tracks[lane.next.front()].next.front();
  }
  return bend;
}

void lay_strip(Suspect& suspect, TrackPosition site, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const StripTuning& tuning = context.tuning.strips;
  const RoadSection road(sim.world(), site);
  const auto [middle, y] = road.middle;
  const Vec2 kerbward = right_of(road.direction) * kerb_side(sim.world().plan.drive_on);
  const Vec2 kerb = middle + kerbward * road.half_width;
  const Placement post{kerb + kerbward * kerb_offset, y, heading_of(-kerbward)};
  const Placement parked{kerb + kerbward * (0.5F * sim.spec(VehicleClass::police).width) -
                             road.direction * tuning.car_back,
                         y, heading_of(road.direction)};
  if (sim.check(Species::person, {post.position, y}) != Refusal::none ||
      !can_put_car(parked, context) || is_road_taken({middle, road.half_width}, context)) {
    return;
  }
  CommandQueue& commands = context.tick.commands;
  StripUnit unit{.car = commands.spawn(VehicleClass::police, parked, false).id,
                 .officer = commands.spawn(SpawnCharacter{.place = post}),
                 .strip = commands.spawn(LayStrip{.from = kerb,
                                                  .to = middle - kerbward * road.half_width,
                                                  .y = y,
                                                  .seconds = tuning.unroll}),
                 .suspect = suspect.id,
                 .middle = middle,
                 .laid = context.now()};
  commands.push(Give{unit.officer, Item::pistol});
  context.tick.ai_events.push_back({"throw", unit.officer, unit.strip});
  context.state.strips.push_back(unit);
  suspect.strip_at = context.now() + to_ticks(tuning.every);
}

void update_strip(StripUnit& unit, const PoliceContext& context) {
  const StripTuning& tuning = context.tuning.strips;
  const Suspect* suspect = context.suspect(unit.suspect);
  const float away = suspect != nullptr
                         ? distance(context.sim().pose_of(suspect->id)->position, unit.middle)
                         : float_max;
  unit.met = unit.met || away <= tuning.met_within;
  if (suspect == nullptr || suspect->stars < pursuit_stars ||
      (unit.met && away >= tuning.passed_by) ||
      context.now() - unit.laid >= to_ticks(tuning.lies_for)) {
    unit.reeled = context.now();
    context.tick.commands.push(ReelStrip{unit.strip, tuning.reel});
    context.tick.ai_events.push_back({"pickup", unit.officer, unit.strip});
  }
}

/// Despawns the unit of a reeled-in strip, once it is far away or overdue. Returns whether it did.
bool remove_if_done(const StripUnit& unit, const PoliceContext& context) {
  const StripTuning& tuning = context.tuning.strips;
  const Tick is_in = *unit.reeled + to_ticks(tuning.reel);
  if (context.now() < is_in ||
      (context.now() - is_in < to_ticks(tuning.gone_after) &&
       nearest_distance(context.tick.watchers, unit.middle) <= tuning.gone_beyond)) {
    return false;
  }
  context.tick.commands.push(Despawn{unit.officer});
  despawn_car(unit.car, context);
  return true;
}

}  // namespace

void update_spike_strips(const PoliceContext& context) {
  std::vector<StripUnit>& strips = context.state.strips;
  for (StripUnit& each : strips) {
    if (!each.reeled) {
      update_strip(each, context);
    }
  }
  std::erase_if(
      strips, [&](const StripUnit& each) { return each.reeled && remove_if_done(each, context); });
  for (Suspect& suspect : context.state.suspects) {
    const Pose car = *context.sim().pose_of(suspect.id);
    const bool has_one = std::ranges::any_of(
        strips, [&](const StripUnit& each) { return each.suspect == suspect.id && !each.reeled; });
    if (suspect.stars >= pursuit_stars && !has_one && context.now() >= suspect.strip_at &&
        context.sim().character(suspect.id)->is_driving() &&
        length(car.velocity) > context.tuning.strips.speed) {
      if (const std::optional<TrackPosition> site =
              site_ahead(car, context.sim().world(), context.tuning.strips)) {
        lay_strip(suspect, *site, context);
      }
    }
  }
}

}  // namespace lockstep::police
