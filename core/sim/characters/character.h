#pragma once

#include <optional>

#include "core/base/ids.h"
#include "core/base/point3.h"
#include "core/base/tick.h"
#include "core/sim/combat/items.h"

namespace lockstep {

LOCKSTEP_ENUM(Species, person, dog, monster)

/// An upright cylinder that walks.
struct BodySpec {
  Tunable<float> radius;  ///< m
  Tunable<float> height;  ///< m
  Tunable<float> mass;    ///< kg
  Tunable<float> walk;    ///< m/s at a full stick
  Tunable<float> run;     ///< m/s
  Tunable<float> jump;    ///< m/s upward
  Tunable<float> health;
  LOCKSTEP_FIELDS(radius, height, mass, walk, run, jump, health)
};

/// A spec from its numbers, in the order of its fields.
constexpr BodySpec body_spec(const std::array<float, 7>& numbers) {
  return {{numbers[0], 0.1F, 1.5F},   {numbers[1], 0.3F, 4.0F},  {numbers[2], 1.0F, 2000.0F},
          {numbers[3], 0.5F, 10.0F},  {numbers[4], 1.0F, 30.0F}, {numbers[5], 0.0F, 15.0F},
          {numbers[6], 1.0F, 5000.0F}};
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

/// On the way into a seat: the body goes to its door by itself.
struct Boarding {
  EntityId vehicle{};
  std::uint8_t seat = 0;
  Tick walked = 0;
  Tick at_door = 0;
  LOCKSTEP_FIELDS(vehicle, seat, walked, at_door)
};

/// What takes a body more than a tick. `heal` and `aid` need a medkit; the others are a trait.
LOCKSTEP_ENUM(Ability, none, charge, stalk, leap, psi, heal, aid)

/// An ability under way.
struct ActiveAbility {
  Ability ability = Ability::none;
  Tick began = 0;
  bool launched = false;  ///< past its wind-up: the body no longer follows the stick
  LOCKSTEP_FIELDS(ability, began, launched)
};

/// A body out in the world, on its own feet or lying.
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
  LOCKSTEP_FIELDS(position, y, heading, velocity, climb, airborne, hidden, boarding, feat)

  [[nodiscard]] Point3 feet() const { return {position, y}; }
  [[nodiscard]] bool is_cloaked() const { return feat && feat->ability == Ability::stalk; }
};

/// Only who is `up` hears its input. `down` is tumbling.
LOCKSTEP_ENUM(Condition, up, down, asleep, dead)

/// How tough one character is, where that differs from its species.
struct Traits {
  std::optional<float> max_health;
  std::optional<Tick> down_for;  ///< once it is knocked over
  bool falls_on_any_hit = false;
  bool invincible = false;          ///< nothing harms it, nor the vehicle that it drives
  Ability ability = Ability::none;  ///< what `Action::ability` sets off
  LOCKSTEP_FIELDS(max_health, down_for, falls_on_any_hit, invincible, ability)
};

/// Whoever can give an input, a player or an NPC alike. It is seated, on foot, or else indoors.
struct Character {
  EntityId id{};
  EntityId vehicle{};
  std::uint8_t seat = 0;  ///< 0 is at the wheel
  Species species = Species::person;
  Condition condition = Condition::up;
  std::uint8_t slot = unarmed_slot;  ///< of the pockets: what it holds
  float health = 0.0F;
  Tick until = 0;      ///< when it is up again; when it died
  Tick sleeps_at = 0;  ///< when a dart takes hold; 0 with none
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
  /// Of one that is dead.
  [[nodiscard]] Tick dead_for(Tick now) const { return now - until; }
  /// What an observation lists for it: the seated are not listed, but their vehicles are.
  [[nodiscard]] EntityId observed_id() const { return is_seated() ? vehicle : id; }
  [[nodiscard]] Item held() const {
    return slot < pockets.size() ? pockets[slot].item : Item::fists;
  }
};

}  // namespace lockstep
