#include "core/ai/police/dispatch.h"

#include "core/ai/chasers/drop.h"
#include "core/ai/toolkit/places.h"
#include "core/sim/rays.h"
#include "core/sim/seats.h"

namespace lockstep {
namespace {

constexpr float sample_step = 8.0F;  // m between the places of a lane that are tried

bool is_clear(const Placement& place, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  const float clear = precinct.tuning.units.spawn_clear;
  const VehicleSpec& spec = sim.spec(VehicleClass::police);
  const Box room{place.position, direction_of(place.heading), 0.5F * spec.length + clear,
                 0.5F * spec.width};
  bool peopled = false;
  sim.afoot_near(bounds_of(room), [&](const Character& each) {
    peopled = peopled || touch(room, sim.disc_of(each)).has_value();
  });
  return !peopled && sim.vehicle_touching(room, place.y, {}) == nullptr &&
         !is_spoken_for(place.position, spec.length + clear, precinct.turn.commands) &&
         sim.check(VehicleClass::police, place, {}) == Refusal::none;
}

/// Calls `visit(place)` for places along the open lanes within a circle.
template <class Visit>
void for_places_on_lanes(const World& world, Vec2 centre, float radius, Visit&& visit) {
  std::vector<TrackId> lanes;
  world.track_index.query(bounds_around(centre, radius), [&](const TrackPiece& piece) {
    if (!world.tracks[piece.track].is_turn && world.tracks[piece.track].open.car) {
      lanes.push_back(piece.track);
    }
  });
  std::ranges::sort(lanes);
  lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());
  for (const TrackId id : lanes) {
    const Track& lane = world.tracks[id];
    for (int step = 0; lane.stretch.from + sample_step * static_cast<float>(step) < lane.stretch.to;
         ++step) {
      const LinePoint point =
          lane.line.at(lane.stretch.from + sample_step * static_cast<float>(step));
      if (within(point.at, centre, radius)) {
        visit(Placement{point.at, lane.height_at(point.along), heading_of(point.direction)});
      }
    }
  }
}

/// How unfit a place on the roads is, in metres: the less the better.
float drawbacks_of(const Placement& place, const Suspect& suspect, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  const PoliceTuning& tuning = precinct.tuning.units;
  const Point3 eyes = eyes_of(sim, *sim.character(suspect.id));
  const Point3 roof{place.position, place.y + sim.tuning().damage.roof};
  float drawbacks = std::abs(distance(place.position, eyes.at) - tuning.spawn_best);
  drawbacks += sim.world().walls.trace(eyes, roof) >= 1.0F ? 2.0F * tuning.spawn_max : 0.0F;
  for (const PoliceUnit& other : precinct.state.units) {
    const std::optional<Bearing> there = sim.bearing_of(other.id);
    if (there && other.suspect == suspect.id &&
        within(there->position, place.position, tuning.spawn_apart)) {
      drawbacks += tuning.spawn_max;
    }
  }
  return drawbacks;
}

/// At a spawn point of the police, else in one of their areas, else on the roads around.
std::optional<Placement> place_for_a_unit(const Suspect& suspect, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  const World& world = sim.world();
  const PoliceTuning& tuning = precinct.tuning.units;
  const Bearing player = *sim.bearing_of(suspect.id);
  std::optional<Placement> best;
  float least = endless;
  const auto consider = [&](const Placement& place, float drawbacks) {
    if (drawbacks < least && is_clear(place, precinct)) {
      least = drawbacks;
      best = place;
    }
  };
  for (const LevelSpawnPoint& point : world.level.spawn_points) {
    if (point.role == SpawnRole::police) {
      consider({point.at, point.y, from_degrees(point.heading)},
               distance(point.at, player.position));
    }
  }
  const bool has_a_point = best.has_value();
  for (const LevelSpawnArea& area : world.level.spawn_areas) {
    if (area.role == SpawnRole::police && !has_a_point) {
      for_places_on_lanes(world, area.at, area.radius, [&](const Placement& place) {
        consider(place, drawbacks_of(place, suspect, precinct));
      });
    }
  }
  if (!best) {
    for_places_on_lanes(world, player.position, tuning.spawn_max, [&](const Placement& place) {
      const Vec2 toward = player.position - place.position;
      if (!within(toward, {}, tuning.spawn_min) &&
          dot(direction_of(place.heading), toward) > 0.0F) {
        consider(place, drawbacks_of(place, suspect, precinct));
      }
    });
  }
  return best ? best
              : drop_in_a_car(sim, player, tuning.spawn_best, VehicleClass::police,
                              precinct.turn.commands);
}

void send_unit(Suspect& suspect, const Precinct& precinct) {
  PoliceState& state = precinct.state;
  CommandQueue& commands = precinct.turn.commands;
  suspect.sends_at = precinct.now() + to_ticks(precinct.tuning.units.send_every);
  const std::optional<Placement> place = place_for_a_unit(suspect, precinct);
  if (!place) {
    return;
  }
  const EntityId car = commands.spawn(VehicleClass::police, *place, false).id;
  state.units.push_back({car, suspect.id});
  precinct.turn.notices.push_back({"dispatch", car, suspect.id});
  const std::int32_t crew = std::min(precinct.tuning.wanted.star(suspect.stars).officers.value,
                                     precinct.sim().spec(VehicleClass::police).seats.value);
  for (std::int32_t member = 0; member < crew; ++member) {
    const EntityId id = commands.spawn(SpawnCharacter{.vehicle = car});
    commands.push(Give{id, Item::pistol});
    state.officers.push_back({.id = id,
                              .unit = car,
                              .mind = {.id = id,
                                       .home = *place,
                                       .assigned = suspect.id,
                                       .side = member == 0 ? 1.0F : -1.0F}});
  }
}

bool has_a_crew(const PoliceUnit& unit, const Precinct& precinct) {
  return std::ranges::any_of(precinct.state.officers, [&](const Officer& each) {
    const Character* body = precinct.sim().character(each.id);
    return each.unit == unit.id && (body == nullptr || !body->is_dead());
  });
}

void fit_tune(const PoliceUnit& unit, bool wanted, const Precinct& precinct) {
  const PoliceTuning& tuning = precinct.tuning.units;
  const Vehicle* car = precinct.sim().vehicle(unit.id);
  if (car != nullptr && car->tune.has_value() != wanted) {
    const Tune tune{tuning.tune_force, tuning.tune_speed, tuning.tune_grip};
    precinct.turn.commands.push(SetTune{unit.id, wanted ? std::optional(tune) : std::nullopt});
  }
}

/// Returns whether it is gone.
bool withdraw(const PoliceUnit& unit, const Precinct& precinct) {
  const PoliceTuning& tuning = precinct.tuning.units;
  const auto is_far = [&](EntityId id) {
    const std::optional<Bearing> bearing = precinct.sim().bearing_of(id);
    return !bearing ||
           nearest_distance(precinct.turn.watchers, bearing->position) > tuning.gone_beyond;
  };
  const std::vector<Officer>& officers = precinct.state.officers;
  const bool all_far = is_far(unit.id) && std::ranges::all_of(officers, [&](const Officer& each) {
                         return each.unit != unit.id || is_far(each.id);
                       });
  if (!all_far && precinct.now() - *unit.gave_up < to_ticks(tuning.gone_after)) {
    return false;
  }
  for (const Officer& each : officers) {
    if (each.unit == unit.id) {
      precinct.turn.commands.push(Despawn{each.id});
    }
  }
  take_back(unit.id, precinct);
  return true;
}

}  // namespace

void take_back(EntityId car, const Precinct& precinct) {
  const Vehicle* vehicle = precinct.sim().vehicle(car);
  if (vehicle != nullptr &&
      std::ranges::all_of(occupants_of(precinct.sim(), *vehicle),
                          [&](EntityId each) { return precinct.is_officer(each); })) {
    precinct.turn.commands.push(Despawn{car});
  }
}

void dispatch(const Precinct& precinct) {
  std::vector<PoliceUnit>& units = precinct.state.units;
  const auto give_up = [&](PoliceUnit& unit) {
    unit.gave_up = unit.gave_up.value_or(precinct.now());
  };
  for (PoliceUnit& unit : units) {
    const Suspect* suspect = precinct.suspect(unit.suspect);
    if (suspect == nullptr || !has_a_crew(unit, precinct)) {
      give_up(unit);
    }
    fit_tune(unit, !unit.gave_up && suspect->stars == most_stars, precinct);
  }
  for (Suspect& suspect : precinct.state.suspects) {
    std::int32_t lacking =
        suspect.stars > 0 ? precinct.tuning.wanted.star(suspect.stars).cars.value : 0;
    for (PoliceUnit& unit : units) {
      if (unit.suspect == suspect.id && !unit.gave_up && --lacking < 0) {
        give_up(unit);
      }
    }
    if (lacking > 0 && precinct.now() >= suspect.sends_at &&
        std::ssize(units) < precinct.tuning.units.most_units) {
      send_unit(suspect, precinct);
    }
  }
  std::erase_if(units,
                [&](const PoliceUnit& unit) { return unit.gave_up && withdraw(unit, precinct); });
}

}  // namespace lockstep
