#pragma once

// The routine of an undisturbed NPC: standing at its post, patrolling, and following its schedule.

#include "core/ai/toolkit/driving/driving.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/base/name.h"

namespace lockstep {

struct RoutineTuning {
  Tunable<float> pace{1.5F, 0.2F, 10.0F, "m/s", "Walking speed of an NPC on its routine"};
  Tunable<float> arrived{0.6F, 0.3F, 5.0F, "m",
                         "Distance at which an NPC on its routine has arrived"};
  Tunable<float> pause{2.0F, 0.0F, 120.0F, "s", "Pause at each point of a patrol"};
  Tunable<float> seat_within{30.0F, 1.0F, 500.0F, "m",
                             "Radius in which a scheduled sit looks for a bench"};
  Tunable<float> drive_share{
      0.3F, 0.05F, 1.0F, "ratio",
      "Share of its top speed at which a racer or a chaser drives on its routine"};
  Tunable<float> parked_within{
      8.0F, 3.0F, 50.0F, "m",
      "Distance at which a racer or a chaser that drives on its routine has arrived"};
  LOCKSTEP_FIELDS(pace, arrived, pause, seat_within, drive_share, parked_within)
};

/// An NPC's post, patrol and schedule, and its progress through them.
struct Routine {
  Placement post;  ///< where it stands without a patrol or an active entry
  std::vector<Vec2> patrol;
  std::vector<ScheduleEntry> schedule;
  std::optional<std::uint8_t> hour;  ///< the index of the active entry
  std::uint32_t reached = 0;         ///< the number of patrol points reached
  Tick pauses_until = 0;
  bool there = false;   ///< whether it has arrived at its activity
  bool by_car = false;  ///< it stays at the wheel for its routine, if it has a car
  LOCKSTEP_FIELDS(post, patrol, schedule, hour, reached, pauses_until, there, by_car)

  [[nodiscard]] Activity activity() const {
    return hour ? schedule[*hour].activity : patrol.empty() ? Activity::post : Activity::patrol;
  }
  /// Returns the places of the active entry, or else of its own patrol.
  [[nodiscard]] const std::vector<Vec2>& places() const {
    return hour && !schedule[*hour].places.empty() ? schedule[*hour].places : patrol;
  }
  // GCOVR_EXCL_START: refuses an invalid snapshot
  [[nodiscard]] bool is_valid() const {
    return !hour || (*hour < schedule.size() &&
                     (activity() == Activity::patrol || !schedule[*hour].places.empty()));
  }
  // GCOVR_EXCL_STOP
};

/// Returns the routine of a spawn command's `schedule` and `hours`, or nothing if it has neither.
/// It is for a brain that has its own ways while no entry is active.
template <class Command>
std::optional<Routine> scheduled_routine(const Command& command, const Placement& post,
                                         const std::vector<Vec2>& patrol = {}) {
  Routine routine{post, patrol, read_schedule(command.schedule, command.hours, {})};
  return routine.schedule.empty() ? std::nullopt : std::optional(std::move(routine));
}

/// Adds the counter `hour`, the active entry from 1, if there is one.
void add_hour_counter(const Routine& routine, EntityId owner, std::vector<HudCounter>& counters);
inline void add_hour_counter(const std::optional<Routine>& routine, EntityId owner,
                             std::vector<HudCounter>& counters) {
  if (routine) {
    add_hour_counter(*routine, owner, counters);
  }
}

/// Returns why the routine is invalid, or an empty name if it is valid. `refuge` is one more
/// destination to check.
Name validate_routine(const Routine& routine, std::optional<Vec2> refuge, const Sim& sim);

inline Name validate_routine(const std::optional<Routine>& routine, const Sim& sim) {
  return routine ? validate_routine(*routine, std::nullopt, sim) : Name{};
}

/// Updates the active entry from the clock, and sends the body indoors or out at its home. It goes
/// in only while `calm`. The director calls this every tick.
void update_schedule(Routine& routine, const Character& body, bool calm, double minute_of_day,
                     const Sim& sim, CommandQueue& commands);

/// Returns this tick's input for the current activity. `body` must be on foot. Its paths avoid
/// the `shunned` areas where they can.
Input follow_routine(Routine& routine, WalkState& walk, const Character& body,
                     const RoutineTuning& tuning, const NavContext& nav,
                     std::span<const Disc> shunned = {});

/// The same at the wheel. It drives a patrol without pausing, and parks for any other activity.
Input drive_routine(Routine& routine, DriveState& drive, const Vehicle& car,
                    const RoutineTuning& tuning, const NavContext& nav);

}  // namespace lockstep
