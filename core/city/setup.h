#pragma once

// The city's keys of a scenario. See docs/reference/scenarios.md.

#include <optional>
#include <vector>

#include "core/ai/alife/playbook.h"
#include "core/ai/traffic/spawner.h"
#include "core/city/tick_input.h"
#include "core/world/level/level.h"

namespace lockstep {

/// What a scripted player does from one moment until its next step: it holds the controls as
/// given, or goes through the places of a route; at the wheel it brakes for what is in front.
struct ScriptStep {
  float at = 0.0F;        ///< s
  float throttle = 0.0F;  ///< -1 to 1
  float steer = 0.0F;     ///< -1 to 1; positive is to the right
  bool handbrake = false;
  bool boost = false;
  std::vector<Vec2> route;
  float speed = 10.0F;  ///< m/s, on the route
  bool loop = false;    ///< whether the route begins again, instead of ending in a stop
  bool run = false;
  bool jump = false;
  Action action = Action::none;
  std::optional<Item> weapon;  ///< by default the first in its pockets
  std::optional<float> aim;    ///< degrees from north toward east
  EntityId aim_at{};
  bool fire = false;
  LOCKSTEP_FIELDS(at, throttle, steer, handbrake, boost, route, speed, loop, run, jump, action,
                  weapon, aim, aim_at, fire)
};

struct PlayerSetup {
  VehicleClass vehicle = VehicleClass::sedan;
  std::optional<Vec2> at;  ///< by default a free lane near the middle of the level
  float heading = 0.0F;    ///< degrees from north toward east
  float y = 0.0F;          ///< m
  std::vector<ScriptStep> script;
  bool on_foot = false;
  std::vector<Item> weapons;
  bool invincible = false;
  LOCKSTEP_FIELDS(vehicle, at, heading, y, script, on_foot, weapons, invincible)
};

struct TimedCommand {
  float at = 0.0F;  ///< s
  CityCommand do_;
  LOCKSTEP_FIELDS(at, do_)
  LOCKSTEP_REQUIRED(at, do_)
};

struct CitySetup {
  Level level;
  TrafficSetup traffic;
  CrowdSetup crowd;
  std::optional<SetClock> clock;
  bool police = false;
  std::vector<PlayerSetup> players;  ///< numbered from 1
  std::vector<Vec2> viewers;         ///< places that the population is kept around, like players
  std::vector<Spawn> vehicles;
  std::vector<SpawnDummy> dummies;
  std::vector<SpawnChaser> chasers;
  std::vector<SpawnActor> actors;
  std::vector<SpawnPedestrian> pedestrians;
  std::vector<SpawnStray> strays;
  std::vector<SpawnSentry> sentries;
  std::vector<SpawnBot> bots;
  std::optional<SeatsSetup> seats;
  std::optional<TagSetup> tag;

  std::vector<FactionKeys> factions;
  std::vector<SpawnSoldier> soldiers;
  std::vector<SpawnMonster> monsters;
  std::vector<TimedCommand> commands;
  LOCKSTEP_FIELDS(level, traffic, crowd, clock, police, players, viewers, vehicles, dummies,
                  chasers, actors, pedestrians, strays, sentries, bots, seats, tag, factions,
                  soldiers, monsters, commands)
  LOCKSTEP_REQUIRED(level)
};

/// No number of a setup, a command or the state is farther from 0, whatever its own range.
inline constexpr float largest_number = 1e9F;

/// Throws a `FieldError` for the first thing that is wrong.
void check_setup(const CitySetup& setup, const Playbook& playbook = standard_playbook());
void check_command(const CityCommand& command, const std::string& path);

}  // namespace lockstep
