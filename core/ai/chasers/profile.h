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
  Slot<float> sight;
  Slot<float> cone;
  Slot<float> hearing;
  Slot<bool> tracks;
  Slot<float> reaction;
  Slot<float> lose_sight;
  Slot<float> search;
  Slot<bool> goes_home;

  Slot<float> approach;
  Slot<bool> backs_off;
  Slot<float> flank;
  Slot<std::int32_t> repath;
  Slot<bool> jumps;
  Slot<bool> fires;
  Slot<float> fire_range;

  Slot<float> health;
  Slot<bool> falls_on_any_hit;
  Slot<float> down;
  Slot<float> flee;
  Slot<bool> respawns;

  Slot<float> speed_share;
  Slot<bool> handbrake;
  Slot<bool> boost;
  Slot<bool> enters_cars;
  Slot<bool> leaves_cars;
  Slot<std::int32_t> crew;
  Slot<bool> shoots_from_car;
  Slot<bool> ram;
  Slot<bool> pit;
  Slot<bool> dismounts;
  LOCKSTEP_FIELDS(sight, cone, hearing, tracks, reaction, lose_sight, search, goes_home, approach,
                  backs_off, flank, repath, jumps, fires, fire_range, health, falls_on_any_hit,
                  down, flee, respawns, speed_share, handbrake, boost, enters_cars, leaves_cars,
                  crew, shoots_from_car, ram, pit, dismounts)
};

using ChaserProfile = ChaserFields<Tunable>;
using ChaserOverrides = ChaserFields<std::optional>;

LOCKSTEP_ENUM(ChaserPreset, tail, pursuit, aggressive, guard, gang)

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
  ChaserProfile gang = preset_profile(ChaserPreset::gang);
  LOCKSTEP_FIELDS(tail, pursuit, aggressive, guard, gang)
};

/// The numbers that all chasers share.
struct ChaseTuning {
  Tunable<float> lead{0.3F, 0.0F, 3.0F, "s",
                      "How far ahead of a moving target a chaser on foot aims its path"};
  Tunable<float> too_near{0.75F, 0.1F, 1.0F, "ratio",
                          "Share of its approach distance under which a chaser backs off"};
  Tunable<float> arrived{1.5F, 0.3F, 10.0F, "m",
                         "Distance from home or a search point that counts as there, on foot"};
  Tunable<float> car_arrived{8.0F, 2.0F, 30.0F, "m",
                             "Distance from home or a search point that counts as there, in a car"};
  Tunable<float> look_for{1.0F, 0.1F, 10.0F, "s",
                          "Time that a searching chaser looks in each direction"};
  Tunable<float> longest_walk{30.0F, 1.0F, 600.0F, "s",
                              "Longest time that a chaser takes to reach a search point"};
  Tunable<float> aim_error{2.0F, 0.0F, 45.0F, "degrees", "Largest aim error to either side"};
  Tunable<float> forward_fire{25.0F, 1.0F, 180.0F, "degrees",
                              "Angle to either side of straight ahead within which a driver fires"};
  Tunable<float> get_out_within{12.0F, 2.0F, 100.0F, "m",
                                "Distance from its target within which a chaser leaves its car"};
  Tunable<float> outrun{20.0F, 0.0F, 200.0F, "m",
                        "Lead beyond the approach distance that sends a chaser for a car"};
  Tunable<float> car_within{25.0F, 2.0F, 200.0F, "m",
                            "Radius in which a chaser looks for a car to take"};
  Tunable<float> respawn{5.0F, 0.1F, 600.0F, "s", "Time that a chaser lies dead before respawning"};
  Tunable<float> corpse{10.0F, 0.1F, 600.0F, "s",
                        "Time before a dead chaser that does not respawn is removed"};
  Tunable<float> spawn_behind{25.0F, 2.0F, 200.0F, "m",
                              "Distance behind the player at which a chaser on foot spawns"};
  Tunable<float> spawn_car_behind{30.0F, 8.0F, 200.0F, "m",
                                  "Distance behind the player at which a chaser in a car spawns"};
  Tunable<float> gang_call{40.0F, 0.0F, 500.0F, "m",
                           "Range within which a gang's member calls the others to a fight"};
  LOCKSTEP_FIELDS(lead, too_near, arrived, car_arrived, look_for, longest_walk, aim_error,
                  forward_fire, get_out_within, outrun, car_within, respawn, corpse, spawn_behind,
                  spawn_car_behind, gang_call)
};

struct Tuning {
  ChaseTuning chase;
  ChaserPresets chasers;
  LOCKSTEP_FIELDS(chase, chasers)
};

}  // namespace lockstep::chasers
