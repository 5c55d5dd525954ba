// The order of the simulation's step, and its indexes.

#include "core/sim/sim.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/sim/boarding.h"
#include "core/sim/car_hits.h"
#include "core/sim/carry_out.h"
#include "core/sim/crashes.h"
#include "core/sim/feats.h"
#include "core/sim/hands.h"
#include "core/sim/harm.h"
#include "core/sim/roadside.h"
#include "core/sim/vehicle_step.h"
#include "core/sim/walking.h"
#include "core/sim/weapons.h"

namespace lockstep {
namespace {

template <class Entity>
bool ids_rise(const std::vector<Entity>& entities, EntityId next_id) {
  EntityId last = EntityId::none;
  return std::all_of(entities.begin(), entities.end(), [&](const Entity& entity) {
    return std::exchange(last, entity.id) < entity.id && entity.id < next_id;
  });
}

bool seats_agree(const Sim& sim) {
  const auto sits_in_its_vehicle = [&](const Character& each) {
    const Vehicle* car = sim.vehicle(each.vehicle);
    return !each.is_seated() ||
           (!each.foot && car != nullptr && each.is_driving() == (car->driver == each.id));
  };
  const auto has_its_driver = [&](const Vehicle& each) {
    const Character* driver = sim.character(each.driver);
    return each.driver == EntityId::none || (driver != nullptr && driver->vehicle == each.id);
  };
  return std::ranges::all_of(sim.state().characters, sits_in_its_vehicle) &&
         std::ranges::all_of(sim.state().vehicles, has_its_driver);
}

}  // namespace

Sim::Sim(const World& world, const SimTuning& tuning)
    : world_(world),
      tuning_(tuning),
      vehicle_specs_(tuning.vehicles),
      body_specs_(tuning.bodies),
      weapon_specs_(tuning.weapons) {}

void Sim::step(std::span<const BodyInput> inputs, std::span<const SimCommand> commands) {
  state_.events.clear();
  state_.sounds.clear();
  ++state_.clock.tick;
  apply(commands);

  inputs_.assign(state_.characters.size(), Input{});
  controls_.assign(state_.vehicles.size(), Input{.handbrake = true});
  bool any_fire = false;
  for (const auto& [id, input] : inputs) {
    Character* body = character(id);
    if (body == nullptr || !body->is_up() || body->is_indoors()) {
      continue;
    }
    body->slot = input.slot;
    any_fire = any_fire || input.fire;
    if (input.action != Action::none) {
      use_seats(*this, *body, input.action);
      use_hands(*this, *body, input.action);
    }
    inputs_[body - state_.characters.data()] = input;
    if (body->is_driving()) {
      controls_[vehicle(body->vehicle) - state_.vehicles.data()] = input;
    }
  }

  for (std::size_t index = 0; index < state_.vehicles.size(); ++index) {
    Vehicle& each = state_.vehicles[index];
    if (each.tune || each.flat_tyres != 0) {
      step_vehicle(each, controls_[index], spec_of(each), tuning_.physics, world_);
    } else {
      step_vehicle(each, controls_[index], spec(each.class_), tuning_.physics, world_);
    }
  }
  collide_vehicles();
  if (!afoot_.empty()) {
    go_on_boarding(*this, inputs_);
    perform_feats(*this, inputs_);
    walk_all(*this, inputs_);
    meet_vehicles(*this);
  }
  move_pieces(*this);
  work_strips(*this);
  work_garages(*this);
  for (std::size_t index = 0; any_fire && index < inputs_.size(); ++index) {
    pull_trigger(*this, state_.characters[index], inputs_[index]);
  }
  move_grenades(*this);
  pass_time(*this);
}

void Sim::apply(std::span<const SimCommand> commands) {
  for (const SimCommand& command : commands) {
    carry_out(*this, command);
  }
}

void Sim::collide_vehicles() {
  forget_old_contacts(*this);
  // Each vehicle meets those before it and then joins them, so each pair is seen once.
  vehicle_grid_.reset(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    Vehicle& each = state_.vehicles[index];
    const Bounds bounds = bounds_of(box_of(each));
    vehicle_grid_.query(bounds, [&](std::uint32_t earlier) {
      collide_pair(*this, state_.vehicles[earlier], each);
    });
    collide_with_walls(*this, each, bounds);
    vehicle_grid_.insert(index, bounds);
  }
  // The grid must be what a restore would build, and impacts have moved bodies since it was.
  if (!state_.contacts.empty()) {
    index_vehicles();
  }
}

void Sim::restored() {
  const EntityId next_id = state_.clock.next_id;
  if (!ids_rise(state_.vehicles, next_id) || !ids_rise(state_.characters, next_id) ||
      !ids_rise(state_.pieces, next_id) || !ids_rise(state_.grenades, next_id) ||
      !ids_rise(state_.strips, next_id)) {
    throw Error("the snapshot's entities are not in the order of their ids");
  }
  index_all();
  if (!seats_agree(*this)) {
    throw Error("the snapshot's characters do not fit the seats of its vehicles");
  }
}

void Sim::index_vehicles() {
  vehicle_grid_.reset(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    vehicle_grid_.insert(index, bounds_of(box_of(state_.vehicles[index])));
  }
}

void Sim::index_afoot() {
  afoot_.clear();
  for (std::uint32_t index = 0; index < state_.characters.size(); ++index) {
    if (state_.characters[index].foot) {
      afoot_.push_back(index);
    }
  }
  foot_grid_.reset(afoot_.size());
  for (const std::uint32_t index : afoot_) {
    foot_grid_.insert(index, bounds_of(disc_of(state_.characters[index])));
  }
}

void Sim::index_all() {
  vehicle_index_.rebuild(state_.vehicles);
  character_index_.rebuild(state_.characters);
  index_vehicles();
  index_afoot();
}

}  // namespace lockstep
