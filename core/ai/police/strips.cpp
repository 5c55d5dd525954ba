#include "core/ai/police/strips.h"

#include "core/ai/police/dispatch.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

constexpr float in_a_lane = 6.0F;    // m from its middle
constexpr float on_the_kerb = 0.8F;  // m beyond the road's edge
constexpr int most_bends = 32;

/// The end of the lane before the first junction that is far enough ahead, or else the first bend.
/// None while the roads part nearer than that.
std::optional<TrackPosition> site_ahead(const Pose& car, const World& world,
                                        const StripTuning& tuning) {
  std::optional<TrackPosition> place = world.nearest_lane(car.position, car.velocity, in_a_lane);
  std::optional<TrackPosition> bend;
  float ahead = place ? -place->along : float_max;
  for (int count = 0; place && count < most_bends; ++count) {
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

void lay_strip(Suspect& suspect, TrackPosition site, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  const StripTuning& tuning = precinct.tuning.strips;
  const Track& lane = sim.world().tracks[site.track];
  const Road& road = sim.world().plan.roads[lane.road];
  const LinePoint point = lane.line.at(site.along);
  const float y = lane.height_at(site.along);
  const Vec2 middle = road.centre.nearest(point.at).at;
  const Vec2 kerbward = right_of(point.direction) * kerb_side(sim.world().plan.drive_on);
  const Vec2 kerb = middle + kerbward * road.half_width();
  const Placement post{kerb + kerbward * on_the_kerb, y, heading_of(-kerbward)};
  const Placement parked{kerb + kerbward * (0.5F * sim.spec(VehicleClass::police).width) -
                             point.direction * tuning.car_back,
                         y, heading_of(point.direction)};
  if (sim.check(Species::person, {post.position, y}) != Refusal::none ||
      sim.check(VehicleClass::police, parked, {}) != Refusal::none) {
    return;
  }
  CommandQueue& commands = precinct.context.commands;
  StripUnit unit{.car = commands.spawn(VehicleClass::police, parked, false).id,
                 .officer = commands.spawn(SpawnCharacter{.place = post}),
                 .strip = commands.spawn(LayStrip{.from = kerb,
                                                  .to = middle - kerbward * road.half_width(),
                                                  .y = y,
                                                  .seconds = tuning.unroll}),
                 .suspect = suspect.id,
                 .middle = middle,
                 .laid = precinct.now()};
  commands.push(Give{unit.officer, Item::pistol});
  precinct.context.ai_events.push_back({"throw", unit.officer, unit.strip});
  precinct.state.strips.push_back(unit);
  suspect.strip_at = precinct.now() + to_ticks(tuning.every);
}

void mind_strip(StripUnit& unit, const Precinct& precinct) {
  const StripTuning& tuning = precinct.tuning.strips;
  const Suspect* suspect = precinct.suspect(unit.suspect);
  const float away = suspect != nullptr
                         ? distance(precinct.sim().pose_of(suspect->id)->position, unit.middle)
                         : float_max;
  unit.met = unit.met || away <= tuning.met_within;
  if (suspect == nullptr || suspect->stars < most_stars || (unit.met && away >= tuning.passed_by) ||
      precinct.now() - unit.laid >= to_ticks(tuning.lies_for)) {
    unit.reeled = precinct.now();
    precinct.context.commands.push(ReelStrip{unit.strip, tuning.reel});
    precinct.context.ai_events.push_back({"pickup", unit.officer, unit.strip});
  }
}

/// Returns whether it is gone.
bool pack_up(const StripUnit& unit, const Precinct& precinct) {
  const StripTuning& tuning = precinct.tuning.strips;
  const Tick is_in = *unit.reeled + to_ticks(tuning.reel);
  if (precinct.now() < is_in ||
      (precinct.now() - is_in < to_ticks(tuning.gone_after) &&
       nearest_distance(precinct.context.watchers, unit.middle) <= tuning.gone_beyond)) {
    return false;
  }
  precinct.context.commands.push(Despawn{unit.officer});
  take_back(unit.car, precinct);
  return true;
}

}  // namespace

void run_strips(const Precinct& precinct) {
  std::vector<StripUnit>& strips = precinct.state.strips;
  for (StripUnit& each : strips) {
    if (!each.reeled) {
      mind_strip(each, precinct);
    }
  }
  std::erase_if(strips,
                [&](const StripUnit& each) { return each.reeled && pack_up(each, precinct); });
  for (Suspect& suspect : precinct.state.suspects) {
    const Pose car = *precinct.sim().pose_of(suspect.id);
    const bool has_one = std::ranges::any_of(
        strips, [&](const StripUnit& each) { return each.suspect == suspect.id && !each.reeled; });
    if (suspect.stars == most_stars && !has_one && precinct.now() >= suspect.strip_at &&
        precinct.sim().character(suspect.id)->is_driving() &&
        length(car.velocity) > precinct.tuning.strips.speed) {
      if (const std::optional<TrackPosition> site =
              site_ahead(car, precinct.sim().world(), precinct.tuning.strips)) {
        lay_strip(suspect, *site, precinct);
      }
    }
  }
}

}  // namespace lockstep
