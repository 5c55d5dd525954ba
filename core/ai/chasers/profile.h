#pragma once

// The tuning of the chasers: a profile for each preset, and the numbers that all share.

#include <optional>

#include "core/base/fields.h"
#include "core/base/tunable.h"
#include "core/sim/combat/items.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep::chasers {

/// The fields of a chaser's profile; profile.cpp gives their units and meanings. See
/// toolkit/profile_overrides.h for `Slot`.
template <template <class> class Slot>
struct ChaserFields {
  Slot<float> sight;       ///< m
  Slot<float> cone;        ///< degrees, from edge to edge
  Slot<float> hearing;     ///< m
  Slot<bool> tracks;       ///< whether it knows where its assigned target is
  Slot<float> reaction;    ///< s of `alert`
  Slot<float> lose_sight;  ///< s that it chases a memory
  Slot<float> search;      ///< s of looking around
  Slot<bool> goes_home;    ///< after a search, instead of idling where it is

  Slot<float> approach;       ///< m that it keeps from its target
  Slot<bool> backs_off;       ///< from a target that is nearer
  Slot<float> flank;          ///< m to its own side of the target
  Slot<std::int32_t> repath;  ///< ticks between plans
  Slot<bool> jumps;           ///< when it is stuck
  Slot<bool> fires;           ///< on foot
  Slot<float> fire_range;     ///< m

  Slot<float> health;
  Slot<bool> falls_on_any_hit;
  Slot<float> down;  ///< s that it tumbles
  Slot<float> flee;  ///< s that it runs from a carjacker
  Slot<bool> respawns;

  Slot<float> speed_share;  ///< of its car's top speed
  Slot<bool> handbrake;
  Slot<bool> boost;
  Slot<bool> enters_cars;
  Slot<bool> leaves_cars;
  Slot<std::int32_t> crew;  ///< with the driver, up to the car's seats
  Slot<bool> shoots_from_car;
  Slot<bool> ram;
  Slot<bool> pit;
  Slot<bool> dismounts;  ///< whether the crew gets out to fight
  LOCKSTEP_FIELDS(sight, cone, hearing, tracks, reaction, lose_sight, search, goes_home, approach,
                  backs_off, flank, repath, jumps, fires, fire_range, health, falls_on_any_hit,
                  down, flee, respawns, speed_share, handbrake, boost, enters_cars, leaves_cars,
                  crew, shoots_from_car, ram, pit, dismounts)
};

using ChaserProfile = ChaserFields<Tunable>;
using ChaserOverrides = ChaserFields<std::optional>;

LOCKSTEP_ENUM(ChaserPreset, tail, pursuit, aggressive, guard)

/// Returns the default profile of a preset.
ChaserProfile preset_profile(ChaserPreset preset);

/// Returns a preset's default weapon.
constexpr Item preset_weapon(ChaserPreset preset) {
  return preset == ChaserPreset::aggressive ? Item::rifle : Item::pistol;
}

struct ChaserPresets {
  ChaserProfile tail = preset_profile(ChaserPreset::tail);
  ChaserProfile pursuit = preset_profile(ChaserPreset::pursuit);
  ChaserProfile aggressive = preset_profile(ChaserPreset::aggressive);
  ChaserProfile guard = preset_profile(ChaserPreset::guard);
  LOCKSTEP_FIELDS(tail, pursuit, aggressive, guard)
};

/// The numbers that all chasers share.
struct ChaseTuning {
  Tunable<float> lead{0.3F, 0.0F, 3.0F};          ///< s of a target's motion that it heads for
  Tunable<float> too_near{0.75F, 0.1F, 1.0F};     ///< share of `approach` under which it backs off
  Tunable<float> arrived{1.5F, 0.3F, 10.0F};      ///< m from its home, or from where it searches
  Tunable<float> car_arrived{8.0F, 2.0F, 30.0F};  ///< m, the same at the wheel
  Tunable<float> look_for{1.0F, 0.1F, 10.0F};     ///< s that a search looks each way
  Tunable<float> longest_walk{30.0F, 1.0F, 600.0F};    ///< s to get to where it searches
  Tunable<float> aim_error{2.0F, 0.0F, 45.0F};         ///< degrees either way, at most
  Tunable<float> forward_fire{25.0F, 1.0F, 180.0F};    ///< degrees either way that a driver fires
  Tunable<float> get_out_within{12.0F, 2.0F, 100.0F};  ///< m of a target
  Tunable<float> outrun{20.0F, 0.0F, 200.0F};          ///< m beyond `approach` that call for a car
  Tunable<float> car_within{25.0F, 2.0F, 200.0F};      ///< m in which it looks for one
  Tunable<float> respawn{5.0F, 0.1F, 600.0F};          ///< s that it lies dead before it comes back
  Tunable<float> corpse{10.0F, 0.1F, 600.0F};          ///< s before it is removed instead
  Tunable<float> spawn_behind{25.0F, 2.0F, 200.0F};    ///< m behind a player, on foot
  Tunable<float> spawn_car_behind{30.0F, 8.0F, 200.0F};  ///< m
  LOCKSTEP_FIELDS(lead, too_near, arrived, car_arrived, look_for, longest_walk, aim_error,
                  forward_fire, get_out_within, outrun, car_within, respawn, corpse, spawn_behind,
                  spawn_car_behind)
};

struct Tuning {
  ChaseTuning chase;
  ChaserPresets chasers;
  LOCKSTEP_FIELDS(chase, chasers)
};

}  // namespace lockstep::chasers
