#pragma once

// What an NPC on foot does while nothing disturbs it: its post, its patrol, its schedule.

#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/name.h"

namespace lockstep {

struct RoutineTuning {
  Tunable<float> pace{1.5F, 0.2F, 10.0F};           ///< m/s
  Tunable<float> arrived{0.6F, 0.3F, 5.0F};         ///< m
  Tunable<float> pause{2.0F, 0.0F, 120.0F};         ///< s at each place of a patrol
  Tunable<float> seat_within{30.0F, 1.0F, 500.0F};  ///< m from the place of a `sit`
  LOCKSTEP_FIELDS(pace, arrived, pause, seat_within)
};

struct Routine {
  Placement post;  ///< where it stands with no patrol and no hour in force
  std::vector<Vec2> patrol;
  std::vector<ScheduleEntry> schedule;
  std::optional<std::uint8_t> hour;  ///< in force
  std::uint32_t reached = 0;         ///< places of the patrol
  Tick pauses_until = 0;
  bool there = false;  ///< at the place of its activity
  LOCKSTEP_FIELDS(post, patrol, schedule, hour, reached, pauses_until, there)

  [[nodiscard]] Activity activity() const {
    return hour ? schedule[*hour].activity : patrol.empty() ? Activity::post : Activity::patrol;
  }
  [[nodiscard]] bool is_valid() const {
    return !hour || (*hour < schedule.size() &&
                     (activity() == Activity::patrol || !schedule[*hour].places.empty()));
  }
};

/// Why it could never keep them, or no name at all. `refuge` is one more place that it goes to.
Name validate_routine(const Routine& rounds, std::optional<Vec2> refuge, const Sim& sim);

/// For its director, each tick: follows the clock, and takes the body in and out at its door. It
/// goes in only while it is `calm`.
void update_schedule(Routine& rounds, const Character& body, bool calm, double minute_of_day,
                     const Sim& sim, CommandQueue& commands);

/// `body` is on foot.
Input follow_routine(Routine& rounds, WalkState& walk, const Character& body,
                     const RoutineTuning& tuning, const NavContext& nav);

}  // namespace lockstep
