#pragma once

// The order in which recordings store what the directors declare. Hashes and entity ids depend on
// it, so it is frozen. Nothing needs adding here: a name that is not listed comes after those that
// are, in the order of the directors.

#include <array>
#include <string_view>

#include "core/base/fields.h"

namespace lockstep::stored_order {

inline constexpr auto setup_keys = LOCKSTEP_DETAIL_NAMES(
    level, traffic, crowd, clock, police, players, viewers, vehicles, dummies, chasers, actors,
    pedestrians, strays, sentries, bots, seats, tag, factions, soldiers, monsters, commands);

inline constexpr auto tuning_groups = LOCKSTEP_DETAIL_NAMES(
    roads, signals, pavements, physics, vehicles, bodies, weapons, foot, sounds, seats, harm,
    damage, abilities, players, nav, walk, wheel, chase, chasers, avoid, noises, bots, tag, crowd,
    pedestrians, dogs, rounds, roles, awareness, sentries, stealth, wanted, police, strips, alife,
    drive, route, junction, trouble, traffic, stops, yield, scare);

inline constexpr auto commands = LOCKSTEP_DETAIL_NAMES(
    join, leave, teleport, spawn, remove, set_traffic, switch_signal, spawn_dummy, set_health,
    blast, reset, invincible, max_health, give, spawn_chaser, tune_chasers, clear_chasers,
    set_crowd, spawn_pedestrian, spawn_stray, spawn_actor, set_clock, set_wanted, spawn_sentry,
    spawn_guards, spawn_bot, set_bot, back_off, hold_bots, noise, spawn_soldier, spawn_monster,
    force_state);

inline constexpr auto ai_sections =
    LOCKSTEP_DETAIL_NAMES(ai.roster, ai.signals, ai.traffic, ai.plans, ai.chasers, ai.bots,
                          ai.clock, ai.crowd, ai.roles, ai.stealth, ai.police, ai.alife, ai.events);

/// The directors, in the order that their counters appear in an observation.
inline constexpr auto counters =
    LOCKSTEP_DETAIL_NAMES(roster, chasers, bots, crowd, roles, stealth, police, alife);

/// Returns where `name` comes in `order`. All names that are not listed come last.
template <std::size_t Count>
constexpr std::size_t rank(std::string_view name,
                           const std::array<std::string_view, Count>& order) {
  std::size_t index = 0;
  while (index < Count && order[index] != name) {
    ++index;
  }
  return index;
}

/// Returns the indices of `names`, stably sorted by their rank in `order`.
template <std::size_t Count, std::size_t Listed>
constexpr std::array<std::size_t, Count> sorted(const std::array<std::string_view, Count>& names,
                                                const std::array<std::string_view, Listed>& order) {
  std::array<std::size_t, Count> ranks{};
  for (std::size_t index = 0; index < Count; ++index) {
    ranks[index] = rank(names[index], order);
  }
  std::array<std::size_t, Count> indices{};
  std::size_t next = 0;
  for (std::size_t wanted = 0; wanted <= Listed; ++wanted) {
    for (std::size_t index = 0; index < Count; ++index) {
      if (ranks[index] == wanted) {
        indices[next++] = index;
      }
    }
  }
  return indices;
}

}  // namespace lockstep::stored_order
