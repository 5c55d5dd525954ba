#pragma once

#include <span>
#include <vector>

#include "core/base/id_index.h"
#include "core/base/moving_grid.h"
#include "core/sim/commands.h"
#include "core/sim/input.h"
#include "core/sim/physics_tuning.h"
#include "core/sim/state.h"
#include "core/world/world.h"

namespace lockstep {

/// The physical world. Only it writes its state, from inputs and commands alone; everyone else
/// holds it const.
class Sim {
 public:
  Sim(const World& world, const VehicleSpecs& specs, const PhysicsTuning& physics);

  /// One tick: the commands in order, then each vehicle by its driver's input, then collisions.
  void step(std::span<const BodyInput> inputs, std::span<const SimCommand> commands);

  /// Carries out commands without the time passing: the start of a run.
  void apply(std::span<const SimCommand> commands);

  /// For snapshots. Call `restored` after writing to it; that throws for impossible state.
  SimState& state_to_restore() { return state_; }
  void restored();

  [[nodiscard]] const SimState& state() const { return state_; }
  [[nodiscard]] Tick tick() const { return state_.clock.tick; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const PhysicsTuning& physics() const { return physics_; }
  [[nodiscard]] const VehicleSpec& spec(VehicleClass type) const { return specs_[type]; }

  /// Null when there is none.
  [[nodiscard]] const Vehicle* vehicle(EntityId id) const {
    return vehicle_index_.find(state_.vehicles, id);
  }

  /// Calls `visit(vehicle)` for each that may reach into `area`.
  template <class Visit>
  void vehicles_near(const Bounds& area, Visit&& visit) const {
    grid_.query(area, [&](std::uint32_t index) { visit(state_.vehicles[index]); });
  }

  /// A vehicle other than `except` that a body at height `y` would touch, or null.
  [[nodiscard]] const Vehicle* vehicle_touching(const Box& body, float y, EntityId except) const;

  /// Why a vehicle of that class could not be put there; `except` is not in the way.
  [[nodiscard]] Refusal check(VehicleClass type, const Placement& place, EntityId except) const;

  [[nodiscard]] Interval levels_at(float y) const { return {y, y + physics_.height}; }

 private:
  Refusal carry_out(const SpawnVehicle& command);
  Refusal carry_out(const Despawn& command);
  Refusal carry_out(const Place& command);

  void collide();
  void collide_with_walls(Vehicle& vehicle, const Bounds& bounds);
  void collide_pair(Vehicle& first, Vehicle& second);
  void note_touch(EntityId first, EntityId second, Vec2 point, float closing);
  void index_places();
  void index_all();

  const World& world_;
  VehicleCatalogue specs_;
  PhysicsTuning physics_;
  SimState state_;

  // Derived from the state.
  IdIndex vehicle_index_;
  IdIndex character_index_;
  MovingGrid grid_;
  std::vector<Input> controls_;  ///< scratch: this tick's input of each vehicle
};

}  // namespace lockstep
