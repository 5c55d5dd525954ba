#include "core/ai/police/dispatch.h"

#include "core/ai/police/unit_places.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

void send_unit(Suspect& suspect, const Precinct& precinct) {
  PoliceState& state = precinct.state;
  CommandQueue& commands = precinct.context.commands;
  suspect.sends_at = precinct.now() + to_ticks(precinct.tuning.units.send_every);
  const std::optional<Placement> place = place_for_a_unit(suspect, precinct);
  if (!place) {
    return;
  }
  const EntityId car = commands.spawn(VehicleClass::police, *place, false).id;
  state.units.push_back({index_of(car), car, suspect.id});
  precinct.context.ai_events.push_back({"dispatch", car, suspect.id});
  const std::int32_t crew = std::min(precinct.tuning.wanted.star(suspect.stars).officers.value,
                                     precinct.sim().spec(VehicleClass::police).seats.value);
  for (std::int32_t member = 0; member < crew; ++member) {
    const EntityId id = commands.spawn(SpawnCharacter{.vehicle = car});
    commands.push(Give{id, Item::pistol});
    state.officers.push_back({.id = id,
                              .unit = index_of(car),
                              .mind = {.id = id,
                                       .home = *place,
                                       .assigned = suspect.id,
                                       .side = member == 0 ? 1.0F : -1.0F}});
  }
}

bool has_a_crew(const PoliceUnit& unit, const Precinct& precinct) {
  return std::ranges::any_of(precinct.state.officers, [&](const Officer& each) {
    const Character* body = precinct.sim().character(each.id);
    return each.unit == unit.number && (body == nullptr || !body->is_dead());
  });
}

/// Whether its player drives off while it has no car left to follow in.
bool is_stranded(const PoliceUnit& unit, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  const auto can_go = [&](const Vehicle* car) {
    return car != nullptr && !car->is_wrecked() && !car->fire &&
           (car->driver == EntityId::none || precinct.is_officer(car->driver));
  };
  const Vehicle* getaway = sim.vehicle(sim.character(unit.suspect)->vehicle);
  return getaway != nullptr && length(getaway->velocity) >= precinct.tuning.units.ram_least &&
         !can_go(sim.vehicle(unit.car)) &&
         std::ranges::none_of(precinct.state.officers, [&](const Officer& each) {
           const std::optional<Pose> pose =
               each.unit == unit.number ? sim.pose_of(each.id) : std::nullopt;
           return pose &&
                  (can_go(sim.vehicle(sim.character(each.id)->vehicle)) ||
                   within(pose->position, getaway->position, precinct.tuning.units.box_within));
         });
}

void fit_tune(const PoliceUnit& unit, bool wanted, const Precinct& precinct) {
  const PoliceTuning& tuning = precinct.tuning.units;
  const Vehicle* car = precinct.sim().vehicle(unit.car);
  if (car != nullptr && car->tune.has_value() != wanted) {
    const VehicleTune tune{tuning.tune_force, tuning.tune_speed, tuning.tune_grip};
    precinct.context.commands.push(SetTune{unit.car, wanted ? std::optional(tune) : std::nullopt});
  }
}

/// Returns whether it is gone.
bool withdraw(const PoliceUnit& unit, const Precinct& precinct) {
  const PoliceTuning& tuning = precinct.tuning.units;
  const auto is_far = [&](EntityId id) {
    const std::optional<Pose> pose = precinct.sim().pose_of(id);
    return !pose ||
           nearest_distance(precinct.context.watchers, pose->position) > tuning.gone_beyond;
  };
  const std::vector<Officer>& officers = precinct.state.officers;
  const bool all_far = is_far(unit.car) && std::ranges::all_of(officers, [&](const Officer& each) {
                         return each.unit != unit.number || is_far(each.id);
                       });
  if (!all_far && precinct.now() - *unit.gave_up < to_ticks(tuning.gone_after)) {
    return false;
  }
  for (const Officer& each : officers) {
    if (each.unit == unit.number) {
      precinct.context.commands.push(Despawn{each.id});
    }
  }
  take_back(unit.car, precinct);
  return true;
}

}  // namespace

void take_back(EntityId car, const Precinct& precinct) {
  const Vehicle* vehicle = precinct.sim().vehicle(car);
  if (vehicle != nullptr &&
      std::ranges::all_of(occupants_of(precinct.sim(), *vehicle),
                          [&](EntityId each) { return precinct.is_officer(each); })) {
    precinct.context.commands.push(Despawn{car});
  }
}

void dispatch(const Precinct& precinct) {
  std::vector<PoliceUnit>& units = precinct.state.units;
  const auto give_up = [&](PoliceUnit& unit) {
    unit.gave_up = unit.gave_up.value_or(precinct.now());
  };
  for (PoliceUnit& unit : units) {
    const Suspect* suspect = precinct.suspect(unit.suspect);
    if (suspect == nullptr || !has_a_crew(unit, precinct) || is_stranded(unit, precinct)) {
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
