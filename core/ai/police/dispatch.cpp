#include "core/ai/police/dispatch.h"

#include "core/ai/police/spawn_places.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::police {
namespace {

void send_unit(Suspect& suspect, const PoliceContext& context) {
  suspect.sends_at = context.now() + to_ticks(context.tuning.police.send_every);
  const std::optional<Placement> place = find_unit_spawn(suspect, context);
  if (!place) {
    return;
  }
  const EntityId car = context.tick.commands.spawn(VehicleClass::police, *place, false).id;
  context.state.units.push_back({index_of(car), car, suspect.id});
  context.tick.ai_events.push_back({"dispatch", car, suspect.id});
  const std::int32_t crew = std::min(context.tuning.wanted.star(suspect.stars).officers.value,
                                     context.sim().spec(VehicleClass::police).seats.value);
  for (std::int32_t member = 0; member < crew; ++member) {
    add_officer({.place = *place, .vehicle = car}, context).mind.side = member == 0 ? 1.0F : -1.0F;
  }
}

bool has_a_crew(const PoliceUnit& unit, const PoliceContext& context) {
  return std::ranges::any_of(context.state.officers, [&](const Officer& each) {
    const Character* body = context.sim().character(each.id);
    return each.unit == unit.number && (body == nullptr || !body->is_dead());
  });
}

/// Returns whether a unit has no car left while its player drives away.
bool is_stranded(const PoliceUnit& unit, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const auto can_go = [&](const Vehicle* car) {
    return car != nullptr && !car->is_wrecked() && !car->fire &&
           (car->driver == EntityId::none || context.is_officer(car->driver));
  };
  const Vehicle* getaway = sim.vehicle(sim.character(unit.suspect)->vehicle);
  return getaway != nullptr && length(getaway->velocity) >= context.tuning.police.ram_least &&
         !can_go(sim.vehicle(unit.car)) &&
         std::ranges::none_of(context.state.officers, [&](const Officer& each) {
           const std::optional<Pose> pose =
               each.unit == unit.number ? sim.pose_of(each.id) : std::nullopt;
           return pose &&
                  (can_go(sim.vehicle(sim.character(each.id)->vehicle)) ||
                   within(pose->position, getaway->position, context.tuning.police.box_within));
         });
}

void update_vehicle_tune(const PoliceUnit& unit, bool wanted, const PoliceContext& context) {
  const PoliceTuning& tuning = context.tuning.police;
  const Vehicle* car = context.sim().vehicle(unit.car);
  if (car != nullptr && car->tune.has_value() != wanted) {
    const VehicleTune tune{tuning.tune_force, tuning.tune_speed, tuning.tune_grip};
    context.tick.commands.push(SetTune{unit.car, wanted ? std::optional(tune) : std::nullopt});
  }
}

/// Despawns a unit that gave up, once it is far away or overdue. Returns whether it did.
bool withdraw(const PoliceUnit& unit, const PoliceContext& context) {
  const PoliceTuning& tuning = context.tuning.police;
  const auto is_far = [&](EntityId id) {
    const std::optional<Pose> pose = context.sim().pose_of(id);
    return !pose || nearest_distance(context.tick.watchers, pose->position) > tuning.gone_beyond;
  };
  const std::vector<Officer>& officers = context.state.officers;
  const bool all_far = is_far(unit.car) && std::ranges::all_of(officers, [&](const Officer& each) {
                         return each.unit != unit.number || is_far(each.id);
                       });
  if (!all_far && context.now() - *unit.gave_up < to_ticks(tuning.gone_after)) {
    return false;
  }
  for (const Officer& each : officers) {
    if (each.unit == unit.number) {
      context.tick.commands.push(Despawn{each.id});
    }
  }
  despawn_car(unit.car, context);
  return true;
}

}  // namespace

Officer& add_officer(const SpawnCharacter& body, const PoliceContext& context) {
  const PoliceUnit& unit = context.state.units.back();
  const EntityId id = context.tick.commands.spawn(body);
  context.tick.commands.push(Give{id, Item::pistol});
  return context.state.officers.emplace_back(
      Officer{.id = id,
              .unit = unit.number,
              .mind = {.id = id, .home = body.place, .assigned = unit.suspect}});
}

void despawn_car(EntityId car, const PoliceContext& context) {
  const Vehicle* vehicle = context.sim().vehicle(car);
  if (vehicle != nullptr &&
      std::ranges::all_of(occupants_of(context.sim(), *vehicle),
                          [&](EntityId each) { return context.is_officer(each); })) {
    context.tick.commands.push(Despawn{car});
  }
}

void dispatch(const PoliceContext& context) {
  std::vector<PoliceUnit>& units = context.state.units;
  const auto give_up = [&](PoliceUnit& unit) {
    unit.gave_up = unit.gave_up.value_or(context.now());
  };
  for (PoliceUnit& unit : units) {
    const Suspect* suspect = context.suspect(unit.suspect);
    if (suspect == nullptr || !has_a_crew(unit, context) ||
        (unit.blocks_until ? context.now() >= *unit.blocks_until || suspect->stars < roadblock_stars
                           : is_stranded(unit, context))) {
      give_up(unit);
    }
    update_vehicle_tune(unit, !unit.gave_up && suspect->stars >= pursuit_stars, context);
  }
  for (Suspect& suspect : context.state.suspects) {
    std::int32_t shortfall =
        suspect.stars > 0 ? context.tuning.wanted.star(suspect.stars).cars.value : 0;
    for (PoliceUnit& unit : units) {
      if (unit.pursues(suspect.id) && --shortfall < 0) {
        give_up(unit);
      }
    }
    if (shortfall > 0 && context.now() >= suspect.sends_at &&
        std::ranges::count(units, std::optional<Tick>{}, &PoliceUnit::blocks_until) <
            context.tuning.police.most_units) {
      send_unit(suspect, context);
    }
  }
  std::erase_if(units,
                [&](const PoliceUnit& unit) { return unit.gave_up && withdraw(unit, context); });
}

}  // namespace lockstep::police
