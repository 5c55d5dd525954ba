// The order of the simulation's step, and the upkeep of its indexes.

#include "core/sim/sim.h"

#include <algorithm>
#include <cstring>

#include "core/sim/characters/abilities.h"
#include "core/sim/characters/boarding.h"
#include "core/sim/characters/character_step.h"
#include "core/sim/characters/climbing.h"
#include "core/sim/characters/interaction.h"
#include "core/sim/characters/vehicle_hits.h"
#include "core/sim/combat/damage.h"
#include "core/sim/combat/weapons.h"
#include "core/sim/execute.h"
#include "core/sim/props.h"
#include "core/sim/validation.h"
#include "core/sim/vehicles/impact_limits.h"
#include "core/sim/vehicles/strips_and_garages.h"
#include "core/sim/vehicles/vehicle_collisions.h"
#include "core/sim/vehicles/vehicle_step.h"

namespace lockstep {
namespace {

/// Faster than `assign`, for which g++ writes the members one by one.
void fill_with(std::vector<Input>& inputs, std::size_t count, const Input& value) {
  inputs.resize(count);
  for (Input& each : inputs) {
    std::memcpy(&each, &value, sizeof value);
  }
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

  static constexpr Input idle;
  static constexpr Input parked{.handbrake = true};
  fill_with(inputs_, state_.characters.size(), idle);
  fill_with(controls_, state_.vehicles.size(), parked);
  bool any_fire = false;
  for (const auto& [id, input] : inputs) {
    Character* body = character(id);
    if (body == nullptr || !body->is_up() || body->is_indoors()) {
      continue;
    }
    body->slot = input.slot;
    any_fire = any_fire || input.fire;
    if (input.action != Action::none) {
      handle_seat_action(*this, *body, input.action);
      handle_interaction(*this, *body, input.action);
      handle_climb_action(*this, *body, input.action);
    }
    inputs_[body - state_.characters.data()] = input;
    if (body->is_driving()) {
      controls_[vehicle(body->vehicle) - state_.vehicles.data()] = input;
    }
  }

  vehicle_moves_.resize(state_.vehicles.size());
  for (std::size_t index = 0; index < vehicle_moves_.size(); ++index) {
    vehicle_moves_[index].from = {state_.vehicles[index].position, state_.vehicles[index].y};
  }
  step_vehicles(*this, controls_);
  collide_vehicles();
  if (!on_foot_.empty()) {
    step_boarding(*this, inputs_);
    step_abilities(*this, inputs_);
    step_characters(*this, inputs_, separation_, foot_moves_);
    collide_characters_with_vehicles(*this, foot_moves_);
  }
  step_props(*this);
  step_strips(*this);
  step_garages(*this);
  for (std::size_t index = 0; any_fire && index < inputs_.size(); ++index) {
    fire_weapon(*this, state_.characters[index], inputs_[index]);
  }
  step_grenades(*this);
  step_timers(*this);
}

void Sim::apply(std::span<const SimCommand> commands) { execute(*this, commands); }

void Sim::collide_vehicles() {
  expire_contacts(*this);
  clear_of_walls_.resize(state_.vehicles.size());
  // Each vehicle is tested against those before it and then inserted, so each pair is seen once.
  vehicle_grid_.reset(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    Vehicle& each = state_.vehicles[index];
    const Vec2 step = each.velocity * tick_seconds;
    vehicle_moves_[index].step = step;
    // A small vehicle could tunnel through a wall in one tick.
    if (const VehicleSpec& size = spec(each.class_);
        !within(step, {}, 0.5F * min(size.width, size.length))) {
      prevent_tunnelling(*this, each, {each.position - step, vehicle_moves_[index].from.y});
    }
    const Bounds bounds = bounds_of(box_of(each));
    vehicle_grid_.query(bounds, [&](std::uint32_t earlier) {
      collide_pair(*this, state_.vehicles[earlier], each);
    });
    world_.walls.query(bounds, clear_of_walls_[index], height_range_of(box_of(each), each.y),
                       [&](const Box& wall) { collide_with_wall(*this, each, wall); });
    vehicle_grid_.insert(index, bounds);
  }
  // Impacts have moved vehicles since they were inserted, and the grid must match what a restore
  // would build.
  if (std::ranges::find(state_.contacts, tick(), &Contact::touched) != state_.contacts.end()) {
    limit_impacts(*this, vehicle_moves_);
    index_vehicles();
  }
}

void Sim::restored() {
  validate_bodies(state_);
  index_all();
  validate_seats(*this);
}

void Sim::index_vehicles() {
  vehicle_grid_.reset(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    vehicle_grid_.insert(index, bounds_of(box_of(state_.vehicles[index])));
  }
}

void Sim::index_on_foot() {
  on_foot_.clear();
  for (std::uint32_t index = 0; index < state_.characters.size(); ++index) {
    if (state_.characters[index].foot) {
      on_foot_.push_back(index);
    }
  }
  foot_grid_.reset(on_foot_.size());
  for (const std::uint32_t index : on_foot_) {
    foot_grid_.insert(index, bounds_of(disc_of(state_.characters[index])));
  }
}

void Sim::index_last_vehicle() {
  const std::vector<Vehicle>& all = state_.vehicles;
  vehicle_index_.add_last(all);
  if (!vehicle_grid_.has_room_for(all.size())) {
    return index_vehicles();
  }
  vehicle_grid_.insert(static_cast<std::uint32_t>(all.size() - 1), bounds_of(box_of(all.back())));
}

void Sim::index_last_character() {
  const std::vector<Character>& all = state_.characters;
  character_index_.add_last(all);
  if (!all.back().foot) {
    return;
  }
  if (!foot_grid_.has_room_for(on_foot_.size() + 1)) {
    return index_on_foot();
  }
  on_foot_.push_back(static_cast<std::uint32_t>(all.size() - 1));
  foot_grid_.insert(on_foot_.back(), bounds_of(disc_of(all.back())));
}

void Sim::index_all() {
  vehicle_index_.rebuild(state_.vehicles);
  character_index_.rebuild(state_.characters);
  index_vehicles();
  index_on_foot();
}

}  // namespace lockstep
