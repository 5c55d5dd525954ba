#include "core/city/invariants.h"

#include <algorithm>
#include <array>

#include "core/city/stale_ids.h"
#include "core/contract/value.h"

namespace lockstep {
namespace {

// These judge the simulation and do not shape it, so they are not tuning.
constexpr Tick max_overlap_ticks = ticks_per_second / 2;  ///< for overlapping bodies to separate
constexpr Tick max_stale_id_ticks = ticks_per_second;     ///< for a director to drop a stale id
constexpr Tick push_ticks = ticks_per_second / 4;

constexpr float speed_margin = 1.1F;
constexpr float speed_rounding = 1e-4F;     ///< m/s that rounding can add along a wall
constexpr float max_push_distance = 1.5F;   ///< m in one tick, to resolve an overlap
constexpr float max_pushed_speed = 150.0F;  ///< m/s, however it was pushed

/// These sections record the past, so they may name entities that are gone.
constexpr std::array<std::string_view, 5> past_sections{"sim.clock", "sim.contacts", "sim.events",
                                                        "sim.sounds", "ai.events"};

std::string rounded(float number) { return to_text(std::floor(number * 10.0F + 0.5F) / 10.0F); }

std::string place_text(Vec2 place) {
  return std::string("[").append(rounded(place.x) + ", " + rounded(place.z) + "]");
}

/// Returns a vehicle whose body contains `feet`, or null. `except` is the vehicle that stands
/// there, if it is one: vehicles pass over each other from `physics.height` up.
const Vehicle* vehicle_around(const Sim& sim, Point3 feet, EntityId except) {
  const float height = min(0.5F * sim.tuning().damage.roof,
                           except != EntityId::none ? sim.physics().height.value : float_max);
  const Vehicle* found = nullptr;
  sim.vehicles_near({feet.at, feet.at}, [&](const Vehicle& car) {
    if (car.id != except && contains(sim.box_of(car), feet.at) &&
        std::abs(feet.y - car.y) < height) {
      found = &car;
    }
  });
  return found;
}

bool is_at_a_vehicle(const Sim& sim, Vec2 place) {
  bool found = false;
  sim.vehicles_near(bounds_around(place, max_push_distance), [&](const Vehicle& car) {
    found = found || contains(sim.box_of(car).grown(max_push_distance), place);
  });
  return found;
}

}  // namespace

CityInvariantChecker::CityInvariantChecker(const City& city) : city_(city), sim_(city.sim()) {
  for (const Director* director : city.directors()) {
    if (InvariantCheck check = director->make_invariant_check()) {
      director_checks_.push_back(std::move(check));
    }
  }
}

std::optional<Violation> CityInvariantChecker::inspect(const Observation& /*seen*/) {
  record_pushes();
  for (const Vehicle& car : sim_.state().vehicles) {
    check_vehicle(car);
  }
  for (const std::uint32_t index : sim_.on_foot_indices()) {
    check_on_foot(sim_.state().characters[index]);
  }
  std::erase_if(histories_, [&](const auto& each) { return each.second.seen != sim_.tick(); });
  check_seats();
  check_references();
  for (const InvariantCheck& check : director_checks_) {
    check(
        [this](const char* rule, EntityId id, const std::string& what) { report(rule, id, what); });
  }
  return std::exchange(found_, std::nullopt);
}

void CityInvariantChecker::report(const char* rule, EntityId id, const std::string& what) {
  if (found_) {
    return;
  }
  const Vehicle* car = sim_.vehicle(id);
  const Character* body = sim_.character(id);
  const Name type = car != nullptr    ? label_of(car->class_)
                    : body != nullptr ? label_of(body->species)
                                      : Name{"entity"};
  const std::optional<Pose> pose = sim_.pose_of(id);
  found_ = {rule, std::string(type.view()) + " " + std::to_string(index_of(id)) +
                      (pose ? " at " + place_text(pose->position) : "") + " " + what};
}

void CityInvariantChecker::record_pushes() {
  const auto push = [&](EntityId id) {
    if (const auto history = histories_.find(id); history != histories_.end()) {
      history->second.pushed = sim_.tick();
    }
  };
  for (const Contact& contact : sim_.state().contacts) {
    if (contact.touched + 1 >= sim_.tick() && contact.second != EntityId::none) {
      push(contact.first);
      push(contact.second);
    }
  }
  for (const SimEvent& event : sim_.state().events) {
    if (event.type == SimEventType::placed) {
      histories_.erase(event.subject);
    } else if (event.type == SimEventType::blast) {
      std::ranges::for_each(histories_, [&](const auto& each) { push(each.first); });
    } else if (event.type == SimEventType::knocked_down || event.type == SimEventType::hit ||
               event.type == SimEventType::death) {
      push(event.subject);
    }
  }
}

CityInvariantChecker::History& CityInvariantChecker::check_motion(EntityId id, Vec2 position,
                                                                  Vec2 velocity,
                                                                  float max_own_speed) {
  const Tick now = sim_.tick();
  const float speed = length(velocity);
  History& history = histories_.emplace(id, History{now, position, speed, now, now}).first->second;
  const bool self_propelled =
      now > history.pushed + push_ticks && speed > history.speed + speed_rounding;
  if (speed > (self_propelled ? max_own_speed * speed_margin
                              : max(max_own_speed * speed_margin, max_pushed_speed))) {
    report("speed", id,
           "moves at " + rounded(speed) + " m/s, but by itself can reach only " +
               rounded(max_own_speed));
  }
  const float moved = distance(history.position, position);
  if (moved > max(speed, history.speed) * tick_seconds + max_push_distance) {
    report("speed", id, "has moved " + rounded(moved) + " m in one tick");
  }
  history.seen = now;
  history.position = position;
  history.speed = speed;
  return history;
}

void CityInvariantChecker::check_vehicle(const Vehicle& car) {
  // Flat tyres lower the top speed, but do not at once take away the speed that the car had.
  const float top_speed = max(sim_.spec_of(car).top_speed, sim_.spec(car.class_).top_speed);
  const PhysicsTuning& physics = sim_.physics();
  History& history = check_motion(car.id, car.position, car.velocity,
                                  max(top_speed * physics.boost_speed, physics.reverse_speed));
  if (sim_.world().walls.enclose(car.position, sim_.height_range_at(car.y))) {
    report("in_wall", car.id, "is inside a wall");
  }
  const Vehicle* other = vehicle_around(sim_, {car.position, car.y}, car.id);
  if (other == nullptr) {
    history.clear = sim_.tick();
  } else if (sim_.tick() > history.clear + max_overlap_ticks) {
    report("in_car", car.id, "is inside vehicle " + std::to_string(index_of(other->id)));
  }
}

void CityInvariantChecker::check_on_foot(const Character& body) {
  const CharacterMotion& foot = *body.foot;
  // A character that lands on a vehicle, or gets up under one, is moved beside it.
  if (const auto last = histories_.find(body.id);
      last != histories_.end() && is_at_a_vehicle(sim_, last->second.position)) {
    last->second.position = foot.position;
  }
  const AbilityTuning& abilities = sim_.tuning().abilities;
  const BodySpec& spec = sim_.spec(body.species);
  const float ability_speed =
      max(abilities.leap_reach / abilities.leap_for, spec.walk * abilities.charge_speed);
  // Tuning may make a walk faster than a run, as it may make reverse faster than the top speed.
  const float gait_speed = max(spec.walk, spec.run);
  History& history = check_motion(
      body.id, foot.position, foot.velocity,
      body.traits.ability != Ability::none ? max(ability_speed, gait_speed) : gait_speed);
  // A ladder or a lift may lead through a floor.
  if (!foot.transit &&
      sim_.world().walls.enclose(foot.position, sim_.height_range_at(foot.y, body.species))) {
    report("in_wall", body.id, "is inside a wall");
  }
  // Cars pass over characters that are lying down.
  const Vehicle* car = body.is_up() ? vehicle_around(sim_, foot.feet(), {}) : nullptr;
  if (car == nullptr) {
    history.clear = sim_.tick();
  } else if (sim_.tick() > history.clear + max_overlap_ticks) {
    report("in_car", body.id, "stands inside vehicle " + std::to_string(index_of(car->id)));
  }
}

void CityInvariantChecker::check_seats() {
  std::vector<std::pair<std::pair<EntityId, std::uint8_t>, EntityId>> taken;
  for (const Character& body : sim_.state().characters) {
    const Vehicle* car = sim_.vehicle(body.vehicle);
    if (car == nullptr) {
      continue;
    }
    taken.push_back({{car->id, body.seat}, body.id});
    if (body.foot || body.seat >= sim_.spec(car->class_).seats ||
        body.is_driving() != (car->driver == body.id)) {
      report("seat", body.id, "has an invalid seat in its vehicle");
    }
  }
  std::ranges::sort(taken);
  const auto twice = std::ranges::adjacent_find(
      taken, [](const auto& a, const auto& b) { return a.first == b.first; });
  if (twice != taken.end()) {
    report("seat", twice->second,
           "shares its seat with " + std::to_string(index_of(twice[1].second)));
  }
}

/// The simulation's references must be valid at every tick. A brain gets a moment to notice a
/// removal.
void CityInvariantChecker::check_references() {
  std::map<EntityId, Tick> missing;
  city_.for_each_reference([&](const City::Reference& held) {
    // A scenario may name what it spawns later.
    const bool is_to_come = held.id >= sim_.state().clock.next_id;
    if (is_to_come || sim_.has(held.id) || std::ranges::count(past_sections, held.section) > 0 ||
        std::ranges::count(historical_id_fields, held.field) > 0) {
      return;
    }
    const Tick since = missing_since_.emplace(held.id, sim_.tick()).first->second;
    missing.emplace(held.id, since);
    const bool is_body = held.section == "sim.vehicles" || held.section == "sim.characters";
    if (is_body || sim_.tick() > since + max_stale_id_ticks) {
      report("missing_entity", held.id,
             "is gone, but is still the `" + std::string(held.field) + "` of something in " +
                 std::string(held.section));
    }
  });
  missing_since_ = std::move(missing);
}

}  // namespace lockstep
