#include "core/ai/roster/start_places.h"

#include <utility>

#include "core/ai/toolkit/spawn_places.h"
#include "core/base/text.h"

namespace lockstep::roster {
namespace {

constexpr float start_clearance = 10.0F;  // m kept clear around a start

}  // namespace

Placement starting_lane(const Sim& sim, VehicleClass type, const CommandQueue& queued) {
  Vec2 middle;  // the mean of the junctions, which are densest in the town
  const std::vector<Junction>& junctions = sim.world().plan.junctions;
  for (const Junction& junction : junctions) {
    middle += junction.centre * (1.0F / static_cast<float>(junctions.size()));
  }
  Placement best;
  std::pair best_rank(true, float_max);
  for (const Track& lane : sim.world().tracks.lanes()) {
    const Placement place = place_on(lane, lerp(lane.stretch.from, lane.stretch.to, 0.25F));
    // A lane long enough to accelerate in ranks above any short one.
    const std::pair rank(lane.stretch.to - lane.stretch.from <= 3.0F * start_clearance,
                         distance(place.position, middle));
    const Box room{place.position, direction_of(place.heading), 2.0F * start_clearance, 1.0F};
    if (rank < best_rank && lane.open.car && lane.from_kerb == 0 &&
        !is_spawn_queued_near(place.position, start_clearance, queued) &&
        sim.vehicle_touching(room, place.y, {}) == nullptr &&
        sim.check(type, place, {}) == Refusal::none) {
      best_rank = rank;
      best = place;
    }
  }
  return best;
}

std::optional<Placement> middle_of_road(const World& world, std::string_view name) {
  for (const Track& lane : world.tracks.lanes()) {
    if (lane.from_kerb == 0 && same_name(world.plan.roads[lane.road].name, name)) {
      return place_on(lane, 0.5F * lane.length());
    }
  }
  return std::nullopt;
}

}  // namespace lockstep::roster
