#pragma once

// The routine of an undisturbed NPC on foot: standing at its post, patrolling, and following its
// schedule.

#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/name.h"

namespace lockstep {

struct RoutineTuning {
  Tunable<float> pace{1.5F, 0.2F, 10.0F, "m/s", "Walking speed of an NPC on its routine"};
  Tunable<float> arrived{0.6F, 0.3F, 5.0F, "m",
                         "Distance at which an NPC on its routine has arrived"};
  Tunable<float> pause{2.0F, 0.0F, 120.0F, "s", "Pause at each point of a patrol"};
  Tunable<float> seat_within{30.0F, 1.0F, 500.0F, "m",
                             "Radius in which a scheduled sit looks for a bench"};
  LOCKSTEP_FIELDS(pace, arrived, pause, seat_within)
};

/// An NPC's post, patrol and schedule, and its progress through them.
struct Routine {
  Placement post;  ///< where it stands without a patrol or an active entry
  std::vector<Vec2> patrol;
  std::vector<ScheduleEntry> schedule;
  std::optional<std::uint8_t> hour;  ///< the index of the active entry
  std::uint32_t reached = 0;         ///< the number of patrol points reached
  Tick pauses_until = 0;
  bool there = false;  ///< whether it has arrived at its activity
  LOCKSTEP_FIELDS(post, patrol, schedule, hour, reached, pauses_until, there)

  [[nodiscard]] Activity activity() const {
    return hour ? schedule[*hour].activity : patrol.empty() ? Activity::post : Activity::patrol;
  }
  // GCOVR_EXCL_START: refuses an invalid snapshot
  [[nodiscard]] bool is_valid() const {
    return !hour || (*hour < schedule.size() &&
                     (activity() == Activity::patrol || !schedule[*hour].places.empty()));
  }
  // GCOVR_EXCL_STOP
};

/// Returns why the routine is invalid, or an empty name if it is valid. `refuge` is one more
/// destination to check.
Name validate_routine(const Routine& routine, std::optional<Vec2> refuge, const Sim& sim);

/// Updates the active entry from the clock, and sends the body indoors or out at its home. It goes
/// in only while `calm`. The director calls this every tick.
void update_schedule(Routine& routine, const Character& body, bool calm, double minute_of_day,
                     const Sim& sim, CommandQueue& commands);

/// Returns this tick's input for the current activity. `body` must be on foot.
Input follow_routine(Routine& routine, WalkState& walk, const Character& body,
                     const RoutineTuning& tuning, const NavContext& nav);

}  // namespace lockstep
