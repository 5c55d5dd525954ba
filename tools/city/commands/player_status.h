#pragma once

// What live play tells one tab about its own player. The observation cannot: it shows a seated
// player as the vehicle, so two players in one car look alike there.

#include <optional>
#include <string>
#include <vector>

#include "core/city/city.h"

namespace lockstep {

struct WantedStatus {
  std::uint8_t stars = 0;
  std::int32_t heat = 0;
  bool is_seen = false;
  std::uint32_t arrests = 0;
  std::int32_t fine = 0;  ///< of the last arrest
  LOCKSTEP_FIELDS(stars, heat, is_seen, arrests, fine)
};

struct StealthStatus {
  std::uint32_t times_seen = 0;
  std::uint32_t alarms = 0;
  std::uint32_t kills = 0;
  LOCKSTEP_FIELDS(times_seen, alarms, kills)
};

struct PlayerStatus {
  std::uint8_t number = 0;
  EntityId body{};  ///< which events name, even in a vehicle
  bool is_passenger = false;
  bool is_invincible = false;
  float health = 0.0F;
  std::optional<float> vehicle_health{};  ///< 0 to 1, while it is seated
  std::vector<ItemStack> weapons{};
  std::uint8_t slot = 0;                   ///< of `weapons`; any other is the fists
  std::optional<WantedStatus> wanted{};    ///< if there are police
  std::optional<StealthStatus> stealth{};  ///< if there are sentries or cameras
  LOCKSTEP_FIELDS(number, body, is_passenger, is_invincible, health, vehicle_health, weapons, slot,
                  wanted, stealth)
};

PlayerStatus status_of(const roster::Player& player, const City& city);

/// Returns what would be the reason, if the next step did not carry out `action`. It is empty
/// unless the action is to get in or out.
Name door_obstacle(const Character& body, Action action, const Sim& sim);

/// Returns the names that a `teleport` command takes as its `road`, sorted.
std::vector<std::string> road_names(const World& world);

}  // namespace lockstep
