#include "core/sim/sim.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/sim/vehicle_step.h"

namespace lockstep {
namespace {

template <class Entity>
bool ids_rise(const std::vector<Entity>& entities, EntityId next_id) {
  EntityId last = EntityId::none;
  return std::all_of(entities.begin(), entities.end(), [&](const Entity& entity) {
    return std::exchange(last, entity.id) < entity.id && entity.id < next_id;
  });
}

}  // namespace

Sim::Sim(const World& world, const VehicleSpecs& specs, const PhysicsTuning& physics)
    : world_(world), specs_(specs), physics_(physics) {}

void Sim::step(std::span<const BodyInput> inputs, std::span<const SimCommand> commands) {
  state_.events.clear();
  ++state_.clock.tick;
  apply(commands);

  controls_.assign(state_.vehicles.size(), Input{});
  for (const BodyInput& each : inputs) {
    const Character* character = character_index_.find(state_.characters, each.body);
    if (const Vehicle* driven = character != nullptr ? vehicle(character->vehicle) : nullptr) {
      controls_[driven - state_.vehicles.data()] = each.input;
    }
  }
  for (std::size_t index = 0; index < state_.vehicles.size(); ++index) {
    Vehicle& each = state_.vehicles[index];
    step_vehicle(each, controls_[index], specs_[each.class_], physics_, world_);
  }
  collide();
}

void Sim::restored() {
  if (!ids_rise(state_.vehicles, state_.clock.next_id) ||
      !ids_rise(state_.characters, state_.clock.next_id)) {
    throw Error("the snapshot's entities are not in the order of their ids");
  }
  index_all();
}

const Vehicle* Sim::vehicle_touching(const Box& body, float y, EntityId except) const {
  const Vehicle* touched = nullptr;
  vehicles_near(bounds_of(body), [&](const Vehicle& other) {
    if (other.id != except && std::abs(other.y - y) < physics_.height &&
        overlap(body, body_of(other, specs_[other.class_]))) {
      touched = &other;
    }
  });
  return touched;
}

void Sim::index_places() {
  grid_.reset(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    const Vehicle& each = state_.vehicles[index];
    grid_.insert(index, bounds_of(body_of(each, specs_[each.class_])));
  }
}

void Sim::index_all() {
  vehicle_index_.rebuild(state_.vehicles);
  character_index_.rebuild(state_.characters);
  index_places();
}

}  // namespace lockstep
