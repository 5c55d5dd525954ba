#pragma once

// Gangs: named profiles whose chasers stand together, hold a turf and fight their rivals.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ai/chasers/profile.h"
#include "core/base/name.h"
#include "core/base/vec2.h"

namespace lockstep::chasers {

/// The area in which a gang attacks any player.
struct Turf {
  Vec2 at;
  float radius = 0.0F;  ///< m
  LOCKSTEP_FIELDS(at, radius)
  LOCKSTEP_REQUIRED(at, radius)
};

/// An entry of a scenario's `gangs`.
struct Gang {
  Name name;
  ChaserPreset profile = ChaserPreset::gang;
  ChaserOverrides tune;
  std::optional<Item> weapon;
  std::optional<Turf> turf;
  std::vector<Name> rivals;  ///< fought on sight; it is enough that one of two names the other
  LOCKSTEP_FIELDS(name, profile, tune, weapon, turf, rivals)
  LOCKSTEP_REQUIRED(name)

  [[nodiscard]] bool claims(Vec2 place) const {
    return turf && within(place, turf->at, turf->radius);
  }
};

inline constexpr std::size_t max_gangs = 64;

/// Returns the gang of that name, or null.
const Gang* find_gang(std::span<const Gang> gangs, const Name& name);

bool are_rivals(const Gang& first, const Gang& second);

// These throw a `FieldError`.
void check_gangs(std::span<const Gang> gangs);
void check_gang_name(std::span<const Gang> gangs, const Name& name, const std::string& path);

}  // namespace lockstep::chasers
