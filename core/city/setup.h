#pragma once

// The city's keys of a scenario. See docs/reference/scenarios.md.

#include <functional>
#include <optional>
#include <vector>

#include "core/city/tick_input.h"
#include "core/world/level/level.h"

namespace lockstep {

/// A command that the scenario gives at a set time.
struct TimedCommand {
  float at = 0.0F;  ///< s
  CityCommand do_;
  LOCKSTEP_FIELDS(at, do_)
  LOCKSTEP_REQUIRED(at, do_)
};

/// The keys that belong to no director.
struct OwnSetup {
  Level level;
  std::optional<SetClock> clock;
  std::vector<Vec2> viewers;  ///< places that the population is kept around, as around players
  std::vector<SpawnDummy> dummies;
  std::vector<TimedCommand> commands;
  LOCKSTEP_FIELDS(level, clock, viewers, dummies, commands)
};

/// All of the city's keys: its own, and those of each director's `Setup`.
struct CitySetup : AllDirectors::Setup<OwnSetup> {
  LOCKSTEP_REQUIRED(level)
};

/// The largest magnitude of any number in a setup, a command or the state, whatever its own range.
inline constexpr float largest_number = 1e9F;

// These throw a `FieldError` for the first thing that is wrong.
void check_setup(const CitySetup& setup);
void check_command(const CityCommand& command, const std::string& path);

/// Returns the name that a command gives to what it spawns, or an empty one.
Name name_in(const CityCommand& command);

/// Calls `visit(command, path)` for each entry of the keys that are lists of commands, such as
/// `vehicles`. They run at tick 0 in this order, which decides the ids of what they spawn.
void for_each_start_command(
    const CitySetup& setup,
    const std::function<void(const CityCommand&, const std::string&)>& visit);

// These are slow to compile, so codecs.cpp instantiates them for everybody.
extern template Type type_of<CitySetup>();
extern template Bytes pack(const CitySetup&);
extern template CitySetup from_value(const Value&, const std::string&);

}  // namespace lockstep
