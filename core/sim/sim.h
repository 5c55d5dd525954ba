#pragma once

#include <span>
#include <vector>

#include "core/base/disc.h"
#include "core/base/id_index.h"
#include "core/base/moving_grid.h"
#include "core/base/spec_table.h"
#include "core/sim/commands.h"
#include "core/sim/input.h"
#include "core/sim/state.h"
#include "core/sim/tuning.h"
#include "core/world/world.h"

namespace lockstep {

/// Where a vehicle or a character is and how it moves. The seated have their vehicle's.
struct Pose {
  Vec2 position;
  float y = 0.0F;
  float heading = 0.0F;
  Vec2 velocity;

  [[nodiscard]] Point3 feet() const { return {position, y}; }
};

/// The physical world. It changes by inputs and commands alone: its systems, the other files of
/// this folder, get to write it, and everyone else holds it const.
class Sim {
 public:
  Sim(const World& world, const SimTuning& tuning);

  /// One tick: the commands in order, then what each character does by its input, then what
  /// follows from that.
  void step(std::span<const BodyInput> inputs, std::span<const SimCommand> commands);

  /// Carries out commands without the time passing: the start of a run.
  void apply(std::span<const SimCommand> commands);

  /// Call it after writing a snapshot into the state. It throws for impossible state.
  void restored();

  [[nodiscard]] const SimState& state() const { return state_; }
  [[nodiscard]] Tick tick() const { return state_.clock.tick; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const SimTuning& tuning() const { return tuning_; }
  [[nodiscard]] const PhysicsTuning& physics() const { return tuning_.physics; }
  [[nodiscard]] const VehicleSpec& spec(VehicleClass type) const { return vehicle_specs_[type]; }
  [[nodiscard]] const BodySpec& spec(Species species) const { return body_specs_[species]; }
  [[nodiscard]] const WeaponSpec& spec(Item item) const { return weapon_specs_[item]; }

  /// Of what a character holds, or of its claws.
  [[nodiscard]] WeaponSpec weapon_of(const Character& body) const {
    return body.species == Species::monster ? tuning_.abilities.claws : spec(body.held());
  }

  /// Its class's, with its tune and its flat tyres.
  [[nodiscard]] VehicleSpec spec_of(const Vehicle& vehicle) const;

  // These give null for an id that is no such thing.
  [[nodiscard]] const Vehicle* vehicle(EntityId id) const {
    return vehicle_index_.find(state_.vehicles, id);
  }
  [[nodiscard]] const Character* character(EntityId id) const {
    return character_index_.find(state_.characters, id);
  }

  /// Whether an entity of any sort has that id.
  [[nodiscard]] bool has(EntityId id) const;

  /// Sets `id` to none if its entity is gone.
  void forget_if_gone(EntityId& id) const {
    id = id == EntityId::none || has(id) ? id : EntityId::none;
  }

  /// Of a vehicle or a character; none for what is gone or indoors.
  [[nodiscard]] std::optional<Pose> pose_of(EntityId id) const;

  [[nodiscard]] Box box_of(const Vehicle& vehicle) const {
    return footprint_of(vehicle, spec(vehicle.class_));
  }
  /// Of someone on foot.
  [[nodiscard]] Disc disc_of(const Character& body) const {
    return {body.foot->position, spec(body.species).radius};
  }
  [[nodiscard]] float max_health_of(const Character& body) const {
    return body.traits.max_health.value_or(spec(body.species).health);
  }

  /// The heights at which walls stop a vehicle, or a body, that stands at `y`.
  [[nodiscard]] Interval height_range_at(float y) const {
    return {y + tuning_.physics.clearance, y + tuning_.physics.height};
  }
  [[nodiscard]] Interval height_range_at(float y, Species species) const {
    return {y + tuning_.foot.step, y + spec(species).height};
  }

  /// Calls `visit(vehicle)` for each that may reach into `area`.
  template <class Visit>
  void vehicles_near(const Bounds& area, Visit&& visit) const {
    vehicle_grid_.query(area, [&](std::uint32_t index) { visit(state_.vehicles[index]); });
  }

  /// Calls `visit(character)` for each on foot, standing or lying, that may reach into `area`.
  template <class Visit>
  void on_foot_near(const Bounds& area, Visit&& visit) const {
    if (!on_foot_.empty()) {
      foot_grid_.query(area, [&](std::uint32_t index) { visit(state_.characters[index]); });
    }
  }

  /// Where in `state().characters` those on foot are.
  [[nodiscard]] std::span<const std::uint32_t> on_foot_indices() const { return on_foot_; }

  /// A vehicle other than `except` that a vehicle at height `y` would touch, or null.
  [[nodiscard]] const Vehicle* vehicle_touching(const Box& body, float y, EntityId except) const;

  /// Why a vehicle of that class could not be put there; `except` is not in the way.
  [[nodiscard]] Refusal check(VehicleClass type, const Placement& place, EntityId except) const;

  /// Why a body could not stand there. Other bodies make room.
  [[nodiscard]] Refusal check(Species species, Point3 feet) const;

  // For the systems, and for snapshots.
  SimState& state() { return state_; }
  Vehicle* vehicle(EntityId id) { return vehicle_index_.find(state_.vehicles, id); }
  Character* character(EntityId id) { return character_index_.find(state_.characters, id); }
  void emit(const SimEvent& event) { state_.events.push_back(event); }
  void emit_sound(const Sound& sound) { state_.sounds.push_back(sound); }

  // The indexes derive from the state. Whoever adds, removes or moves something renews them.
  void index_vehicles();
  void index_on_foot();
  void index_all();
  // The same for one that has just been appended, in constant time on average.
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
  MovingGrid foot_grid_;
  std::vector<std::uint32_t> on_foot_;
  std::vector<EmptyRegionCache> clear_of_walls_;  ///< by the place of a vehicle in its list

  // Scratch: this tick's input of each character and of each vehicle.
  std::vector<Input> inputs_;
  std::vector<Input> controls_;
  std::vector<Vec2> room_made_;  ///< by each on foot
};

}  // namespace lockstep
