#include "core/ai/traffic/perception/leader.h"

#include "core/base/trig.h"

namespace lockstep::traffic {
namespace {

constexpr float probe_margin = 0.2F;  // m added to either side of the car
constexpr float probe_step = 1.0F;    // m
constexpr float max_probe_steps = 8.0F;

/// Returns whether `other` is still on its way into `lane`, and one of the two lets the other
/// through first. Their order is then settled, whichever is nearer the lane.
bool takes_turns(const Driver& self, const Occupant& other, TrackId lane, const Tracks& tracks) {
  const auto lists = [&](const Driver& driver, EntityId car) {
    return std::any_of(driver.after.begin(), driver.after.end(), [&](const Predecessor& each) {
      return each.car == car && !holds(driver.route, each.turn) &&
             (tracks[each.turn].next[0] == lane || other.along.to < 0.0F);
    });
  };
  return lists(self, other.id) || lists(*other.driver, self.id);
}

/// Returns what the car would touch after `reach` metres on its steering arc.
std::optional<EntityId> probe_at(const Car& car, float reach, const Sim& sim) {
  const Vehicle& vehicle = *car.vehicle;
  const Vec2 wheel = direction_of(vehicle.steer);
  const float turn = reach * wheel.x / (wheel.z * car.spec->wheelbase);
  const Vec2 axle =
      rear_axle_of(vehicle, *car.spec) + direction_of(vehicle.heading + 0.5F * turn) * reach;
  const Vec2 forward = direction_of(vehicle.heading + turn);
  // Only the leading half is tested, so that what the car is moving away from does not hold it.
  const float quarter = 0.25F * car.spec->length;
  const Box half{axle + forward * (0.5F * car.spec->wheelbase + sign(reach) * quarter), forward,
                 quarter, 0.5F * car.spec->width + probe_margin};
  if (const Vehicle* touched = sim.vehicle_touching(half, vehicle.y, vehicle.id)) {
    return touched->id;
  }
  // A person is small enough to stand between that box and the bumper.
  const Box swept{half.centre + forward * (sign(reach) * quarter - 0.5F * reach), forward,
                  0.5F * std::abs(reach), half.half_width};
  std::optional<EntityId> person;
  sim.on_foot_near(bounds_of(swept), [&](const Character& body) {
    if (std::abs(body.foot->y - vehicle.y) < headroom && touch(swept, sim.disc_of(body))) {
      person = std::min(person.value_or(body.id), body.id);
    }
  });
  if (person) {
    return person;
  }
  return sim.world().walls.touch(half, sim.height_range_at(vehicle.y))
             ? std::optional(EntityId::none)
             : std::nullopt;
}

}  // namespace

std::optional<Leader> find_leader(const Driver& self, const Car& car, const TrafficContext& context,
                                  EntityId ignored) {
  const Route& route = self.route;
  std::optional<Leader> leader;
  float nearest = car.horizon;
  float start = -route.along - car.nose;  // m from the front to the start of the leg
  // A car that merges into a lane beyond the junction can be nearer than the start of that lane.
  for (std::size_t leg = route.current;
       leg < route.tracks.size() && (start < nearest || leg <= route.cleared); ++leg) {
    const auto consider = [&](const Occupant& other, TrackId on) {
      if (other.id == ignored || start + other.along.to <= 0.0F ||
          start + other.along.from >= nearest) {
        return;
      }
      // Beyond this car's right of way, one that has only claimed a track may still be anywhere.
      // One that has just given up its claim is still listed.
      const bool minded =
          other.presence == Presence::obstacle
              ? !self.trouble.creeping && !self.overtakes(other.id)
              : other.presence == Presence::driving &&
                    (other.along.from >= 0.0F ||
                     (leg <= route.cleared && holds(other.driver->route, on) &&
                      !takes_turns(self, other, route.tracks[leg], context.tracks)));
      if (minded) {
        nearest = start + other.along.from;
        leader = {other, nearest, leg};
      }
    };
    const Track& track = context.tracks[route.tracks[leg]];
    context.occupancy.others_on(route.tracks[leg], self.id,
                                [&](const Occupant& other) { consider(other, route.tracks[leg]); });
    if (track.is_turn &&
        context.occupancy.others_turn_from(lane_before(route, context.tracks, leg), self.id)) {
      for (const Conflict& sibling : track.siblings[car.size]) {
        context.occupancy.others_on(sibling.other, self.id, [&](const Occupant& other) {
          const bool draws_past = start + other.along.from < 0.0F && other.speed > car.speed;
          if (other.presence == Presence::driving && other.size == sibling.size &&
              other.along.from < sibling.clear_at && !draws_past) {
            consider(other, sibling.other);
          }
        });
      }
    }
    start += track.length();
  }
  return leader;
}

[[gnu::noinline]] std::optional<EntityId> probe_ahead(const Car& car, float reach, const Sim& sim) {
  // A corner can lie between the car and where it would be after the whole reach.
  const int steps = 1 + static_cast<int>(min(std::abs(reach) / probe_step, max_probe_steps));
  for (int step = 1; step <= steps; ++step) {
    if (const std::optional<EntityId> touched =
            probe_at(car, reach * static_cast<float>(step) / static_cast<float>(steps), sim)) {
      return touched;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep::traffic
