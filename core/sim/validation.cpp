#include "core/sim/validation.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"

// GCOVR_EXCL_START: refuses an invalid snapshot
namespace lockstep {
namespace {

constexpr float max_valid_speed = 5000.0F;  // m/s, or rad/s
constexpr float max_valid_tune_factor = 10.0F;
/// Ids and ticks must not wrap round within the longest run.
constexpr std::uint32_t max_id_or_tick = 0xF0000000U;

void require_of(EntityId id, bool holds, const char* otherwise) {
  if (!holds) {
    throw Error("in the snapshot, entity " + std::to_string(index_of(id)) + " " + otherwise);
  }
}

/// Returns whether an entity could be, or could have been seen, at that position.
bool is_near_the_level(Vec2 place) {
  return max(std::abs(place.x), std::abs(place.z)) <= 2.0F * level_extent;
}

/// Returns whether an entity could move that fast.
bool is_possible_velocity(Vec2 velocity) { return within(velocity, {}, max_valid_speed); }

void check_motion(EntityId id, Point3 place, Vec2 velocity, float climb) {
  require_of(id, is_near_the_level(place.at) && is_near_the_level({place.y, 0.0F}),
             "is far outside any level");
  require_of(id, is_possible_velocity(velocity) && std::abs(climb) <= max_valid_speed,
             "moves impossibly fast");
}

void check_body(const Vehicle& car) {
  check_motion(car.id, {car.position, car.y}, car.velocity, car.climb);
  require_of(car.id,
             std::abs(length_squared(car.forward) - 1.0F) < 0.01F &&
                 std::abs(car.heading) <= 2.0F * pi && std::abs(car.steer) <= pi &&
                 std::abs(car.spin) <= max_valid_speed,
             "faces or turns in an impossible way");
  const VehicleTune tune = car.tune.value_or(VehicleTune{});
  for (const float factor : {tune.force, tune.top_speed, tune.grip}) {
    require_of(car.id, factor >= 1.0F / max_valid_tune_factor && factor <= max_valid_tune_factor,
               "has an impossible tune");
  }
}

void check_body(const Character& body) {
  if (body.foot) {
    check_motion(body.id, body.foot->feet(), body.foot->velocity, body.foot->climb);
    const Transit transit = body.foot->transit.value_or(Transit{});
    check_motion(body.id, transit.to, {}, 0.0F);
    check_motion(body.id, {transit.shaft}, {}, 0.0F);
  }
  require_of(body.id, body.traits.max_health.value_or(1.0F) > 0.0F,
             "has a maximum health that is not positive");
}

void check_body(const Prop& prop) {
  check_motion(prop.id, {prop.position, prop.y}, prop.velocity, 0.0F);
}

void check_body(const Grenade& grenade) {
  check_motion(grenade.id, grenade.place, grenade.velocity, grenade.climb);
}

void check_body(const SpikeStrip& strip) {
  check_motion(strip.id, {strip.from, strip.y}, strip.to - strip.from, 0.0F);
  require_of(strip.id, strip.out >= 0.0F && strip.out <= 1.0F,
             "is a spike strip unrolled past its ends");
}

template <class... Entity>
void check_lists(EntityId next_id, const std::vector<Entity>&... lists) {
  std::vector<EntityId> all;
  const auto check_list = [&](const auto& list) {
    EntityId last = EntityId::none;
    for (const auto& each : list) {
      require_of(each.id, std::exchange(last, each.id) < each.id && each.id < next_id,
                 "has an id that is out of order or not yet allocated");
      check_body(each);
      all.push_back(each.id);
    }
  };
  (check_list(lists), ...);
  std::ranges::sort(all);
  if (const auto twice = std::ranges::adjacent_find(all); twice != all.end()) {
    require_of(*twice, false, "shares its id with another entity");
  }
}

}  // namespace

void validate_bodies(const SimState& state) {
  const SimClock& clock = state.clock;
  if (clock.next_id == EntityId::none ||
      std::max(index_of(clock.next_id), clock.tick) > max_id_or_tick) {
    throw Error("the snapshot's tick or next id is out of range");
  }
  check_lists(clock.next_id, state.vehicles, state.characters, state.pieces, state.grenades,
              state.strips);
  // A step trusts that the contacts of its own tick are between vehicles that exist.
  for (const Contact& contact : state.contacts) {
    require_of(contact.first, contact.touched <= clock.tick, "has a contact in the future");
  }
  for (const Sound& sound : state.sounds) {
    check_motion(sound.maker, {sound.position, sound.y}, {}, 0.0F);
  }
  for (const SimEvent& event : state.events) {
    check_motion(event.subject, {event.position}, {}, 0.0F);
    check_motion(event.subject, {event.end}, {}, 0.0F);
  }
}

void validate_seats(const Sim& sim) {
  std::set<std::pair<EntityId, std::uint8_t>> taken;
  for (const Character& each : sim.state().characters) {
    const Vehicle* car = sim.vehicle(each.vehicle);
    require_of(each.id,
               !each.is_seated() ||
                   (!each.foot && car != nullptr && each.is_driving() == (car->driver == each.id) &&
                    each.seat < max_seats && taken.emplace(car->id, each.seat).second),
               "does not fit the seats of its vehicle");
    require_of(each.id, !each.foot || each.foot->boarding.value_or(Boarding{}).seat < max_seats,
               "is boarding a seat that no vehicle has");
  }
  for (const Vehicle& each : sim.state().vehicles) {
    const Character* driver = sim.character(each.driver);
    require_of(each.id,
               each.driver == EntityId::none || (driver != nullptr && driver->vehicle == each.id),
               "has a driver who is not in its seats");
  }
}

}  // namespace lockstep
// GCOVR_EXCL_STOP
