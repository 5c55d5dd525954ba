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

/// Finds entities that are asked for mostly in the order of their list, as the drivers are.
template <class Entity>
class Finder {
 public:
  Finder(std::vector<Entity>& entities, const IdIndex& index)
      : entities_(entities), index_(index) {}

  /// Returns the position in the list, or its size if there is no such entity.
  std::size_t position_of(EntityId id) {
    if (next_ >= entities_.size() || entities_[next_].id != id) {
      const Entity* found = index_.find(entities_, id);
      next_ = found != nullptr ? found - entities_.data() : entities_.size();
    }
    return next_++;
  }

 private:
  std::vector<Entity>& entities_;
  const IdIndex& index_;
  std::size_t next_ = 0;
};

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
  Finder characters(state_.characters, character_index_);
  Finder vehicles(state_.vehicles, vehicle_index_);
  for (const auto& [id, input] : inputs) {
    const std::size_t index = characters.position_of(id);
    Character* body = state_.characters.data() + index;
    if (index == inputs_.size() || !body->is_up() || body->is_indoors()) {
      continue;
    }
    body->slot = input.slot;
    any_fire = any_fire || input.fire;
    if (input.action != Action::none) {
      handle_seat_action(*this, *body, input.action);
      handle_interaction(*this, *body, input.action);
      handle_climb_action(*this, *body, input.action);
    }
    inputs_[index] = input;
    if (body->is_driving()) {
      controls_[vehicles.position_of(body->vehicle)] = input;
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
  vehicle_grid_.resize(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    Vehicle& each = state_.vehicles[index];
    const Vec2 step = each.velocity * tick_seconds;
    vehicle_moves_[index].step = step;
    // A small vehicle could tunnel through a wall in one tick.
    if (const VehicleSpec& size = spec(each.class_);
        !within(step, {}, 0.5F * min(size.width, size.length))) [[unlikely]] {
      prevent_tunnelling(*this, each, {each.position - step, vehicle_moves_[index].from.y});
    }
    vehicle_grid_.move(index, bounds_of(box_of(each)), each.velocity);
  }
  vehicle_grid_.refresh();
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    const Bounds& bounds = vehicle_grid_.bounds(index);
    if (!vehicle_grid_.is_alone(index)) {
      vehicle_grid_.query(bounds, [&](std::uint32_t other) {
        if (other < index) {  // so each pair is seen once
          collide_pair(*this, state_.vehicles[other], state_.vehicles[index]);
        }
      });
    }
    if (!clear_of_walls_[index].holds(bounds)) {
      Vehicle& each = state_.vehicles[index];
      world_.walls.query(
          bounds, each.velocity, clear_of_walls_[index], height_range_of(box_of(each), each.y),
          [&](const Box& wall) { collide_with_wall(*this, each, wall); }, last_solid_for(each));
    }
  }
  // Impacts have moved vehicles since they were indexed, and the grid must match what a restore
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
  vehicle_grid_.resize(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    const Vehicle& each = state_.vehicles[index];
    vehicle_grid_.move(index, bounds_of(box_of(each)), each.velocity);
  }
  vehicle_grid_.refresh();
}

void Sim::index_on_foot() {
  on_foot_.clear();
  for (std::uint32_t index = 0; index < state_.characters.size(); ++index) {
    if (state_.characters[index].foot) {
      on_foot_.push_back(index);
    }
  }
  foot_grid_.resize(on_foot_.size());
  for (std::uint32_t rank = 0; rank < on_foot_.size(); ++rank) {
    const Character& each = state_.characters[on_foot_[rank]];
    foot_grid_.move(rank, bounds_of(disc_of(each)), each.foot->velocity);
  }
  foot_grid_.refresh();
}

void Sim::index_last_vehicle() {
  vehicle_index_.add_last(state_.vehicles);
  vehicle_grid_.add(bounds_of(box_of(state_.vehicles.back())), state_.vehicles.back().velocity);
}

void Sim::index_last_character() {
  const std::vector<Character>& all = state_.characters;
  character_index_.add_last(all);
  if (all.back().foot) {
    on_foot_.push_back(static_cast<std::uint32_t>(all.size() - 1));
    foot_grid_.add(bounds_of(disc_of(all.back())), all.back().foot->velocity);
  }
}

void Sim::index_all() {
  vehicle_index_.rebuild(state_.vehicles);
  character_index_.rebuild(state_.characters);
  index_vehicles();
  index_on_foot();
}

}  // namespace lockstep
