#pragma once

// The physical simulation: vehicles, characters, props and weapons, stepped from inputs and
// commands.

#include <span>
#include <vector>

#include "core/base/disc.h"
#include "core/base/id_index.h"
#include "core/base/moving_grid.h"
#include "core/base/spec_table.h"
#include "core/sim/commands.h"
#include "core/sim/input.h"
#include "core/sim/motion_limits.h"
#include "core/sim/state.h"
#include "core/sim/tuning.h"
#include "core/world/world.h"

namespace lockstep {

/// Returns the design vehicle that stands for a class on the roads.
inline VehicleSize size_of(const VehicleSpec& spec, const RoadTuning& roads) {
  return spec.length > roads.car.length ? VehicleSize::bus : VehicleSize::car;
}

/// The position and motion of a vehicle or a character. A seated character has its vehicle's.
struct Pose {
  Vec2 position;
  float y = 0.0F;
  float heading = 0.0F;
  Vec2 velocity;

  [[nodiscard]] Point3 feet() const { return {position, y}; }
};

/// Owns and steps the physical state, which changes only through inputs and commands. The systems
/// in core/sim write to it; all other code holds it const.
class Sim {
 public:
  Sim(const World& world, const SimTuning& tuning);

  /// Advances one tick: executes the commands in order, applies each character's input, and then
  /// runs the physics and the timers.
  void step(std::span<const BodyInput> inputs, std::span<const SimCommand> commands);

  /// Executes commands without advancing time, as at the start of a run.
  void apply(std::span<const SimCommand> commands);

  /// Validates the state and rebuilds the indexes. Call it after loading a snapshot. Throws `Error`
  /// for invalid state.
  void restored();

  [[nodiscard]] const SimState& state() const { return state_; }
  [[nodiscard]] Tick tick() const { return state_.clock.tick; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const SimTuning& tuning() const { return tuning_; }
  [[nodiscard]] const PhysicsTuning& physics() const { return tuning_.physics; }
  [[nodiscard]] const VehicleSpec& spec(VehicleClass type) const { return vehicle_specs_[type]; }
  [[nodiscard]] const BodySpec& spec(Species species) const { return body_specs_[species]; }
  [[nodiscard]] const WeaponSpec& spec(Item item) const { return weapon_specs_[item]; }

  /// Returns the spec of the weapon that a character holds, or of a monster's claws.
  [[nodiscard]] WeaponSpec weapon_of(const Character& body) const {
    return body.species == Species::monster ? tuning_.abilities.claws : spec(body.held());
  }

  /// Returns the spec of the vehicle's class, adjusted for its tune and flat tyres.
  [[nodiscard]] VehicleSpec spec_of(const Vehicle& vehicle) const;

  /// Returns the highest speed that a vehicle's engine can give it, boosting or in reverse.
  [[nodiscard]] float max_speed_of(const Vehicle& vehicle) const;

  // These return null if the id is not an entity of that type.
  [[nodiscard]] const Vehicle* vehicle(EntityId id) const {
    return vehicle_index_.find(state_.vehicles, id);
  }
  [[nodiscard]] const Character* character(EntityId id) const {
    return character_index_.find(state_.characters, id);
  }

  /// Returns whether an entity of any type has that id.
  [[nodiscard]] bool has(EntityId id) const;

  /// Sets `id` to none if its entity no longer exists.
  void forget_if_gone(EntityId& id) const {
    id = id == EntityId::none || has(id) ? id : EntityId::none;
  }

  /// Returns the pose of a vehicle or a character, or nothing if it is gone or indoors.
  [[nodiscard]] std::optional<Pose> pose_of(EntityId id) const;

  [[nodiscard]] Box box_of(const Vehicle& vehicle) const {
    return footprint_of(vehicle, spec(vehicle.class_));
  }
  /// Returns the footprint that a vehicle would have at a place.
  [[nodiscard]] Box box_of(VehicleClass type, const Placement& place) const;
  /// Returns the footprint of a character, which must be on foot.
  [[nodiscard]] Disc disc_of(const Character& body) const {
    return {body.foot->position, spec(body.species).radius};
  }
  [[nodiscard]] float max_health_of(const Character& body) const {
    return body.traits.max_health.value_or(spec(body.species).health);
  }

  /// Returns the range of heights in which walls block a vehicle, or a character, that stands at
  /// `y`.
  [[nodiscard]] Interval height_range_at(float y) const {
    return {y + tuning_.physics.clearance, y + tuning_.physics.height};
  }
  [[nodiscard]] Interval height_range_at(float y, Species species) const {
    return {y + tuning_.foot.step, y + spec(species).height};
  }

  /// The same for a vehicle's body. On a ramp its upper end clears the deck that the ramp leads to.
  [[nodiscard]] Interval height_range_of(const Box& body, float y) const {
    Interval heights = height_range_at(y);
    if (y != 0.0F) [[unlikely]] {
      heights.from +=
          world_.walls.grade_at({body.centre, y}) * (body.half_length + body.half_width);
    }
    return heights;
  }

  /// Returns the last kind of solid that stops a vehicle.
  [[nodiscard]] SolidKind last_solid_for(const Vehicle& vehicle) const {
    return size_of(spec(vehicle.class_), world_.road_tuning) == VehicleSize::bus
               ? SolidKind::barrier
               : SolidKind::swept_barrier;
  }

  /// Calls `visit(vehicle)` for each vehicle that may overlap `area`.
  template <class Visit>
  void vehicles_near(const Bounds& area, Visit&& visit) const {
    vehicle_grid_.query(area, [&](std::uint32_t index) { visit(state_.vehicles[index]); });
  }

  /// Calls `visit(character)` for each character on foot, standing or lying, that may overlap
  /// `area`.
  template <class Visit>
  void on_foot_near(const Bounds& area, Visit&& visit) const {
    if (!on_foot_.empty()) {
      foot_grid_.query(area, [&](std::uint32_t rank) { visit(state_.characters[on_foot_[rank]]); });
    }
  }

  /// The same, but it stops once `visit` returns false.
  template <class Visit>
  void on_foot_near_while(const Bounds& area, Visit&& visit) const {
    foot_grid_.query_while(
        area, [&](std::uint32_t rank) { return visit(state_.characters[on_foot_[rank]]); });
  }

  /// Returns the indices in `state().characters` of the characters on foot.
  [[nodiscard]] std::span<const std::uint32_t> on_foot_indices() const { return on_foot_; }

  /// Returns true only if no other character is near the one at `rank` in `on_foot_indices()`.
  [[nodiscard]] bool stands_alone(std::uint32_t rank) const { return foot_grid_.is_alone(rank); }

  /// Returns a vehicle other than `except` that overlaps `body` at height `y`, or null.
  [[nodiscard]] const Vehicle* vehicle_touching(const Box& body, float y, EntityId except) const;

  /// Returns why a vehicle of that class cannot be placed there, or `none`. `except` is ignored as
  /// an obstacle.
  [[nodiscard]] Refusal check(VehicleClass type, const Placement& place, EntityId except) const;

  /// Returns why a character cannot stand there, or `none`. Other characters do not block it, since
  /// they are pushed aside.
  [[nodiscard]] Refusal check(Species species, Point3 feet) const;

  // Mutable access, for the systems in core/sim and for loading snapshots.
  SimState& state() { return state_; }
  Vehicle* vehicle(EntityId id) { return vehicle_index_.find(state_.vehicles, id); }
  Character* character(EntityId id) { return character_index_.find(state_.characters, id); }
  void emit(const SimEvent& event) { state_.events.push_back(event); }
  void emit_sound(const Sound& sound) { state_.sounds.push_back(sound); }

  // The indexes derive from the state. Code that adds, removes or moves an entity must update them.
  void index_vehicles();
  void index_on_foot();
  void index_all();
  // These index the entity just appended, in amortised constant time.
  void index_last_vehicle();
  void index_last_character();

 private:
  void collide_vehicles();

  const World& world_;
  SimTuning tuning_;
  SpecTable<VehicleClass, VehicleSpec> vehicle_specs_;
  SpecTable<Species, BodySpec> body_specs_;
  SpecTable<Item, WeaponSpec> weapon_specs_;
  SimState state_;

  IdIndex vehicle_index_;
  IdIndex character_index_;
  MovingGrid vehicle_grid_;
  MovingGrid foot_grid_;  ///< by rank in `on_foot_`
  std::vector<std::uint32_t> on_foot_;
  std::vector<EmptyRegionCache> clear_of_walls_;  ///< one per vehicle, by index

  // Scratch: this tick's input of each character and of each vehicle.
  std::vector<Input> inputs_;
  std::vector<Input> controls_;
  std::vector<FreeMove> vehicle_moves_;
  std::vector<FreeMove> foot_moves_;
  std::vector<Vec2> separation_;  ///< separation offset per character on foot
};

}  // namespace lockstep
