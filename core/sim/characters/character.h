#pragma once

// The state of a character (a person, a dog or a monster), and the specs of its species.

#include <optional>

#include "core/base/ids.h"
#include "core/base/point3.h"
#include "core/base/tick.h"
#include "core/sim/combat/items.h"

namespace lockstep {

LOCKSTEP_ENUM(Species, person, dog, monster)

/// The size and movement of one species. A body is an upright cylinder.
struct BodySpec {
  Tunable<float> radius;
  Tunable<float> height;
  Tunable<float> mass;
  Tunable<float> walk;
  Tunable<float> run;
  Tunable<float> jump;
  Tunable<float> health;
  LOCKSTEP_FIELDS(radius, height, mass, walk, run, jump, health)
};

/// Builds a spec from its defaults, given in field order.
constexpr BodySpec body_spec(const std::array<float, 7>& numbers) {
  return {
      {numbers[0], 0.1F, 1.5F, "m", "Radius of the body"},
      {numbers[1], 0.3F, 4.0F, "m", "Standing height of the body"},
      {numbers[2], 1.0F, 2000.0F, "kg", "Mass, which decides who gives way when bodies overlap"},
      {numbers[3], 0.5F, 10.0F, "m/s", "Walking speed at full stick"},
      {numbers[4], 1.0F, 30.0F, "m/s", "Running speed at full stick"},
      {numbers[5], 0.0F, 15.0F, "m/s", "Upward speed at the start of a jump"},
      {numbers[6], 1.0F, 5000.0F, "hp", "Full health, unless a character's traits set it"},
  };
}

struct BodySpecs {
  // clang-format off
  //                         radius height mass  walk  run            jump  health
  BodySpec person = body_spec({0.35F, 1.8F, 80,  3,    from_kmh(35),  4.5F, 100});
  BodySpec dog    = body_spec({0.35F, 0.7F, 25,  3,    from_kmh(42),  2.5F,  15});
  BodySpec monster = body_spec({0.45F, 1.5F, 120, 6,   9,             4.5F, 120});
  // clang-format on
  LOCKSTEP_FIELDS(person, dog, monster)
};

/// The progress of getting into a seat. The body runs to the door by itself.
struct Boarding {
  EntityId vehicle{};
  std::uint8_t seat = 0;
  Tick walked = 0;
  Tick at_door = 0;
  LOCKSTEP_FIELDS(vehicle, seat, walked, at_door)
};

/// An action that takes several ticks. `heal` and `aid` need a medkit; the others come from
/// `Traits`.
LOCKSTEP_ENUM(Ability, none, charge, stalk, leap, psi, heal, aid)

/// An ability in progress.
struct ActiveAbility {
  Ability ability = Ability::none;
  Tick began = 0;
  bool launched = false;  ///< past its wind-up: the body no longer follows the stick
  LOCKSTEP_FIELDS(ability, began, launched)
};

/// A way up or down a ladder or in a lift, which the body follows by itself.
struct Transit {
  Vec2 shaft;
  Point3 to;
  bool by_lift = false;
  LOCKSTEP_FIELDS(shaft, to, by_lift)
};

/// The pose and motion of a character that is on foot, whether standing or lying.
struct CharacterMotion {
  Vec2 position;         ///< m
  float y = 0.0F;        ///< m, of its feet
  float heading = 0.0F;  ///< rad
  Vec2 velocity;         ///< m/s
  float climb = 0.0F;    ///< m/s, upward
  bool airborne = false;
  bool hidden = false;  ///< crouched in cover at a wall
  std::optional<Boarding> boarding;
  std::optional<ActiveAbility> feat;
  std::optional<Transit> transit;
  LOCKSTEP_FIELDS(position, y, heading, velocity, climb, airborne, hidden, boarding, feat, transit)

  [[nodiscard]] Point3 feet() const { return {position, y}; }
  [[nodiscard]] bool is_cloaked() const { return feat && feat->ability == Ability::stalk; }
};

/// Only a character that is `up` responds to its input. `down` means knocked over.
LOCKSTEP_ENUM(Condition, up, down, asleep, dead)

/// Per-character overrides of its species' toughness, and its special ability.
struct Traits {
  std::optional<float> max_health;
  std::optional<Tick> down_for;  ///< how long it stays down when knocked over
  bool falls_on_any_hit = false;
  bool invincible = false;          ///< nothing harms it, nor the vehicle that it drives
  Ability ability = Ability::none;  ///< what `Action::ability` triggers
  LOCKSTEP_FIELDS(max_health, down_for, falls_on_any_hit, invincible, ability)
};

/// Anything that takes an `Input`, whether a player or an NPC. It is seated, on foot, or else
/// indoors.
struct Character {
  EntityId id{};
  EntityId vehicle{};
  std::uint8_t seat = 0;  ///< 0 is at the wheel
  Species species = Species::person;
  Condition condition = Condition::up;
  std::uint8_t slot = unarmed_slot;  ///< the selected inventory slot
  float health = 0.0F;
  Tick until = 0;      ///< when it gets up again, or when it died
  Tick sleeps_at = 0;  ///< when a dart takes effect; 0 if none has hit
  Tick fires_at = 0;   ///< the earliest tick of its next shot
  std::optional<CharacterMotion> foot;
  Traits traits;
  Inventory pockets;
  LOCKSTEP_FIELDS(id, vehicle, seat, species, condition, slot, health, until, sleeps_at, fires_at,
                  foot, traits, pockets)

  [[nodiscard]] bool is_up() const { return condition == Condition::up; }
  [[nodiscard]] bool is_dead() const { return condition == Condition::dead; }
  [[nodiscard]] bool is_seated() const { return vehicle != EntityId::none; }
  [[nodiscard]] bool is_driving() const { return is_seated() && seat == 0; }
  [[nodiscard]] bool is_indoors() const { return !is_seated() && !foot; }
  /// Returns the ticks since it died. The character must be dead.
  [[nodiscard]] Tick dead_for(Tick now) const { return now - until; }
  /// Returns its id in the observation, which lists a seated character's vehicle instead of the
  /// character.
  [[nodiscard]] EntityId observed_id() const { return is_seated() ? vehicle : id; }
  [[nodiscard]] Item held() const {
    return slot < pockets.size() ? pockets[slot].item : Item::fists;
  }
};

}  // namespace lockstep
