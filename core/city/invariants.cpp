#include "core/city/invariants.h"

#include <algorithm>
#include <array>

#include "core/contract/value.h"

namespace lockstep {
namespace {

// These judge the simulation and do not shape it, so they are no tuning.
constexpr Tick to_be_parted = ticks_per_second / 2;  ///< bodies that were pressed together
constexpr Tick to_be_forgotten = ticks_per_second;   ///< an entity that is gone
constexpr Tick push_lasts = ticks_per_second / 4;
constexpr Tick held_for_ever = 300 * ticks_per_second;  ///< several rounds of any lights
constexpr float real_progress = 2.0F;                   ///< m
constexpr float speed_margin = 1.1F;
constexpr float speed_rounding = 1e-4F;   ///< m/s that sliding along a wall can gain in floats
constexpr float longest_shove = 1.5F;     ///< m in one tick, out of whatever it overlapped
constexpr float fastest_of_all = 150.0F;  ///< m/s, however it was pushed

/// These tell of the past, in which what is gone now was there: events, noises and sightings.
constexpr std::array<std::string_view, 5> past_sections{"sim.clock", "sim.contacts", "sim.events",
                                                        "sim.sounds", "ai.events"};
constexpr std::array<std::string_view, 4> past_fields{"lit_by", "thrower", "maker", "who"};

std::string rounded(float number) { return to_text(std::floor(number * 10.0F + 0.5F) / 10.0F); }

std::string place_text(Vec2 place) {
  return std::string("[").append(rounded(place.x) + ", " + rounded(place.z) + "]");
}

/// A vehicle that has `feet` in its body, or null.
const Vehicle* vehicle_around(const Sim& sim, Point3 feet, EntityId except) {
  const Vehicle* found = nullptr;
  sim.vehicles_near({feet.at, feet.at}, [&](const Vehicle& car) {
    if (car.id != except && contains(sim.box_of(car), feet.at) &&
        std::abs(feet.y - car.y) < 0.5F * sim.tuning().damage.roof) {
      found = &car;
    }
  });
  return found;
}

bool is_at_a_vehicle(const Sim& sim, Vec2 place) {
  bool found = false;
  sim.vehicles_near(bounds_around(place, longest_shove), [&](const Vehicle& car) {
    found = found || contains(sim.box_of(car).grown(longest_shove), place);
  });
  return found;
}

}  // namespace

std::optional<Violation> CityInspector::inspect(const Observation& /*seen*/) {
  note_pushes();
  for (const Vehicle& car : sim_.state().vehicles) {
    check_vehicle(car);
  }
  for (const std::uint32_t index : sim_.on_foot_indices()) {
    check_afoot(sim_.state().characters[index]);
  }
  std::erase_if(trails_, [&](const auto& each) { return each.second.seen != sim_.tick(); });
  check_seats();
  check_references();
  return std::exchange(found_, std::nullopt);
}

void CityInspector::note(const char* rule, EntityId id, const std::string& what) {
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

void CityInspector::note_pushes() {
  const auto push = [&](EntityId id) {
    if (const auto trail = trails_.find(id); trail != trails_.end()) {
      trail->second.pushed = sim_.tick();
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
      trails_.erase(event.subject);
    } else if (event.type == SimEventType::blast) {
      std::ranges::for_each(trails_, [&](const auto& each) { push(each.first); });
    } else if (event.type == SimEventType::knocked_down || event.type == SimEventType::hit ||
               event.type == SimEventType::death) {
      push(event.subject);
    }
  }
}

CityInspector::Trail& CityInspector::check_motion(EntityId id, Vec2 position, Vec2 velocity,
                                                  float means) {
  const Tick now = sim_.tick();
  const float speed = length(velocity);
  Trail& trail =
      trails_.emplace(id, Trail{now, position, speed, now, now, position, now}).first->second;
  const bool by_itself = now > trail.pushed + push_lasts && speed > trail.speed + speed_rounding;
  if (speed > (by_itself ? means * speed_margin : max(means * speed_margin, fastest_of_all))) {
    note("speed", id, "does " + rounded(speed) + " m/s, with the means for " + rounded(means));
  }
  const float moved = distance(trail.position, position);
  if (moved > max(speed, trail.speed) * tick_seconds + longest_shove) {
    note("speed", id, "has come " + rounded(moved) + " m in one tick");
  }
  trail.seen = now;
  trail.position = position;
  trail.speed = speed;
  return trail;
}

void CityInspector::check_vehicle(const Vehicle& car) {
  // Flat tyres lower it, but do not take away at once the speed that it had.
  const float top_speed = max(sim_.spec_of(car).top_speed, sim_.spec(car.class_).top_speed);
  Trail& trail =
      check_motion(car.id, car.position, car.velocity, top_speed * sim_.physics().boost_speed);
  if (sim_.world().walls.enclose(car.position, sim_.height_range_at(car.y))) {
    note("in_wall", car.id, "is inside a wall");
  }
  const Vehicle* other = vehicle_around(sim_, {car.position, car.y}, car.id);
  if (other == nullptr) {
    trail.clear = sim_.tick();
  } else if (sim_.tick() > trail.clear + to_be_parted) {
    note("in_car", car.id, "is inside vehicle " + std::to_string(index_of(other->id)));
  }
  check_progress(car, trail);
}

void CityInspector::check_afoot(const Character& body) {
  const CharacterMotion& foot = *body.foot;
  // Whoever lands on a vehicle, or gets up under one, is set down beside it.
  if (const auto last = trails_.find(body.id);
      last != trails_.end() && is_at_a_vehicle(sim_, last->second.position)) {
    last->second.position = foot.position;
  }
  const AbilityTuning& feats = sim_.tuning().abilities;
  const BodySpec& spec = sim_.spec(body.species);
  const float in_a_feat = max(feats.leap_reach / feats.leap_for, spec.walk * feats.charge_speed);
  Trail& trail =
      check_motion(body.id, foot.position, foot.velocity,
                   body.traits.ability != Ability::none ? max(in_a_feat, spec.run) : spec.run);
  if (sim_.world().walls.enclose(foot.position, sim_.height_range_at(foot.y, body.species))) {
    note("in_wall", body.id, "is inside a wall");
  }
  // Cars pass over those who lie.
  const Vehicle* car = body.is_up() ? vehicle_around(sim_, foot.feet(), {}) : nullptr;
  if (car == nullptr) {
    trail.clear = sim_.tick();
  } else if (sim_.tick() > trail.clear + to_be_parted) {
    note("in_car", body.id, "stands inside vehicle " + std::to_string(index_of(car->id)));
  }
}

/// A car may stand for good where its errand ends, at lights that were switched by hand, or once it
/// is given up as stuck and waits for nobody to be looking.
void CityInspector::check_progress(const Vehicle& car, Trail& trail) {
  const Driver* driver = city_.traffic().driver_of(car.id);
  if (driver == nullptr || driver->errand || driver->trouble.stuck ||
      !city_.lights().overrides.empty() || !within(car.position, trail.stand, real_progress)) {
    trail.stand = car.position;
    trail.moved = sim_.tick();
  } else if (sim_.tick() > trail.moved + held_for_ever) {
    note("held", car.id,
         "has stood for five minutes, in mode " + std::string(label_of(driver->mode).view()));
  }
}

void CityInspector::check_seats() {
  std::vector<std::pair<std::pair<EntityId, std::uint8_t>, EntityId>> taken;
  for (const Character& body : sim_.state().characters) {
    const Vehicle* car = sim_.vehicle(body.vehicle);
    if (car == nullptr) {
      continue;
    }
    taken.push_back({{car->id, body.seat}, body.id});
    if (body.foot || body.seat >= sim_.spec(car->class_).seats ||
        body.is_driving() != (car->driver == body.id)) {
      note("seat", body.id, "does not fit the seats of its vehicle");
    }
  }
  std::ranges::sort(taken);
  const auto twice = std::ranges::adjacent_find(
      taken, [](const auto& a, const auto& b) { return a.first == b.first; });
  if (twice != taken.end()) {
    note("seat", twice->second,
         "shares its seat with " + std::to_string(index_of(twice[1].second)));
  }
}

/// The simulation's own must hold at every tick. A mind may take a moment to notice.
void CityInspector::check_references() {
  std::map<EntityId, Tick> missing;
  city_.for_each_reference([&](const City::Reference& held) {
    // A scenario may name what it spawns later.
    const bool is_to_come = held.id >= sim_.state().clock.next_id;
    if (is_to_come || sim_.has(held.id) || std::ranges::count(past_sections, held.section) > 0 ||
        std::ranges::count(past_fields, held.field) > 0) {
      return;
    }
    const Tick since = missing_since_.emplace(held.id, sim_.tick()).first->second;
    missing.emplace(held.id, since);
    const bool is_body = held.section == "sim.vehicles" || held.section == "sim.characters";
    if (is_body || sim_.tick() > since + to_be_forgotten) {
      note("missing_entity", held.id,
           "is gone, and still the `" + std::string(held.field) + "` of something in " +
               std::string(held.section));
    }
  });
  missing_since_ = std::move(missing);
}

}  // namespace lockstep
