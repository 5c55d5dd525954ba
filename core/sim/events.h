#pragma once

// The events and sounds that one step of the simulation emits.

#include "core/base/ids.h"
#include "core/base/vec2.h"

namespace lockstep {

/// docs/city/people.md says what the subject, the other and the value of each are.
LOCKSTEP_ENUM(SimEventType, spawn, despawn, placed, collision, refused, shot, hit, blast,
              knocked_down, fell_asleep, got_up, death, revived, jump, searched, got_in, got_out,
              bailed_out, lock_picked, carjack, put_out, flip, caught_fire, wreck, knocked_loose,
              went_indoors, thrown, flat_tyre, respray, ability, healed)

/// Why a command was refused.
LOCKSTEP_ENUM(Refusal, none, no_such_entity, id_in_use, out_of_range, inside_a_building,
              on_a_vehicle, no_free_seat, pockets_full, in_water)

/// The source of damage. The first values match `Item`, in order.
LOCKSTEP_ENUM(Cause, fists, pistol, rifle, shotgun, sniper, dart_gun, grenade, medkit, none, car,
              crash, blast, fall, knockout, carjack, command, claws, charge, stalk, leap, psi,
              water)

constexpr bool is_item_cause(Cause cause) { return cause < Cause::none; }

/// Returns whether the cause is a firearm or the dart gun.
constexpr bool is_gun_cause(Cause cause) { return cause > Cause::fists && cause < Cause::grenade; }

struct SimEvent {
  SimEventType type = SimEventType::spawn;
  EntityId subject{};
  Vec2 position;
  EntityId other{};
  float value = 0.0F;
  Cause cause = Cause::none;
  Refusal refusal = Refusal::none;
  Vec2 end;  ///< where a shot ended; its `position` is the muzzle
  LOCKSTEP_FIELDS(type, subject, position, other, value, cause, refusal, end)

  [[nodiscard]] bool is_loud_shot() const {
    return type == SimEventType::shot && cause != Cause::dart_gun;
  }
};

LOCKSTEP_ENUM(SoundKind, shot, blast, footstep, landing, clatter)

/// A noise that AI can hear. It carries as far as the listener's hearing range times its loudness.
struct Sound {
  SoundKind kind = SoundKind::shot;
  EntityId maker{};
  Vec2 position;
  float y = 0.0F;
  float loudness = 1.0F;
  LOCKSTEP_FIELDS(kind, maker, position, y, loudness)

  [[nodiscard]] bool is_shot_or_blast() const {
    return kind == SoundKind::shot || kind == SoundKind::blast;
  }
};

}  // namespace lockstep
