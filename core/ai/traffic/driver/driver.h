#pragma once

// The stored state of a traffic driver.

#include <algorithm>
#include <optional>

#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/ai/traffic/driver/motion_plan.h"
#include "core/ai/traffic/driver/route.h"
#include "core/base/random.h"
#include "core/base/tick.h"

namespace lockstep::traffic {

/// `follow` is behind a moving car, and `queue` behind one that has nearly stopped. `stop` is
/// standing at a scheduled stop.
LOCKSTEP_ENUM(DriverMode, drive, follow, queue, red, giveway, stop, panic, arrived)

/// The keys of a driver's random streams.
namespace choice {
inline constexpr std::uint64_t cruise = 1;
inline constexpr std::uint64_t route = 2;
inline constexpr std::uint64_t stand = 3;
inline constexpr std::uint64_t next_stop = 4;
inline constexpr std::uint64_t bail_out = 5;
}  // namespace choice

/// The timers with which a driver detects that it is jammed or stuck. Durations are in ticks.
struct RecoveryState {
  Tick held = 0;     ///< behind an obstacle, or at a line because of other cars
  Tick jammed = 0;   ///< of those, since whatever holds it last moved
  Tick waited = 0;   ///< behind something parked, with a good reason or without
  Tick blocked = 0;  ///< with something at its bumper, since it last backed off
  Tick stalled = 0;  ///< accelerating without moving
  Tick off_route = 0;
  Tick flipped = 0;
  Tick backing = 0;               ///< left to reverse
  InlineVector<Tick, 10> stalls;  ///< the ticks of its recent back-offs
  bool creeping = false;          ///< it is creeping through a jammed junction
  bool stuck = false;             ///< it despawns once it is out of sight
  LOCKSTEP_FIELDS(held, jammed, waited, blocked, stalled, off_route, flipped, backing, stalls,
                  creeping, stuck)
};

inline void count_while(bool holds, Tick elapsed, Tick& ticks) {
  ticks = holds ? ticks + elapsed : 0;
}

/// A place at the kerb where a vehicle will stop. It is on the last lane that the vehicle has right
/// of way to.
struct KerbStop {
  TrackId lane{};
  float along = 0.0F;                     ///< m, where its front comes to rest
  Tick stand = 0;                         ///< ticks left to stand there
  std::optional<std::uint32_t> bus_stop;  ///< its index in `BusStops`
  bool reached = false;
  LOCKSTEP_FIELDS(lane, along, stand, bus_stop, reached)
};

/// The state of a vehicle that makes stops: a bus, a courier or an ice-cream van.
struct StopSchedule {
  float to_go = 0.0F;  ///< m until a stop is due, unless it serves the level's bus stops
  std::optional<KerbStop> stop;
  float kerb = 0.0F;       ///< m to the right of its lane that it stands, at this stop or the last
  float pulled_in = 0.0F;  ///< the share of `kerb` that it has moved over
  std::uint32_t stops_made = 0;
  std::optional<std::uint32_t> last_served;  ///< a bus stop on the lane that it is still on
  LOCKSTEP_FIELDS(to_go, stop, kerb, pulled_in, stops_made, last_served)
};

/// The state of a driver who has been scared.
struct PanicState {
  Vec2 source;
  Tick until = 0;
  Tick boxed_in = 0;  ///< ticks that it has been held up
  LOCKSTEP_FIELDS(source, until, boxed_in)
};

inline constexpr Name arrived_event = "arrived";

/// A driver's task, instead of roaming: to pass through places, or to follow an entity.
struct Errand {
  std::vector<Vec2> places;
  bool loops = false;
  EntityId follows{};
  float behind = 0.0F;         ///< m that it keeps from whom it follows
  float speed_share = 1.0F;    ///< of its top speed, whatever the limit
  std::uint32_t passed = 0;    ///< places passed so far
  std::optional<float> room;   ///< m to where it must stop, once that is on its route
  float room_moves = 0.0F;     ///< m/s at which that place moves on
  bool awaits_leader = false;  ///< it picks no exit until its leader has taken one
  bool reported = false;       ///< that it has arrived
  LOCKSTEP_FIELDS(places, loops, follows, behind, speed_share, passed, room, room_moves,
                  awaits_leader, reported)
  LOCKSTEP_KEEP_IDS(follows)  // it may name an entity that is spawned later

  [[nodiscard]] bool is_done() const {
    return places.empty() || (!loops && passed >= places.size());
  }
};

/// A car that claimed a conflicting turn first, and has yet to clear it.
struct Predecessor {
  EntityId car{};
  TrackId turn{};  ///< its turn
  TrackId own{};   ///< the driver's
  LOCKSTEP_FIELDS(car, turn, own)
  LOCKSTEP_KEEP_IDS(car)  // `drop_cleared_predecessors` sees to it
  friend bool operator==(const Predecessor&, const Predecessor&) = default;
};

using Predecessors = InlineVector<Predecessor, 8>;

/// The state of a driver who passes obstacles by the oncoming lane.
struct Overtaking {
  float aside = 0.0F;   ///< m to the right of its route that it drives
  float run_up = 0.0F;  ///< m until it pulls out
  float to_go = 0.0F;   ///< m until it turns back
  InlineVector<EntityId, 12> obstacles;
  LOCKSTEP_FIELDS(aside, run_up, to_go, obstacles)
};

/// A bus's trip along a line.
struct Trip {
  std::uint32_t line = 0;
  Tick departure = 0;      ///< by the timetable
  std::uint32_t call = 0;  ///< the index of the line's next stop
  LOCKSTEP_FIELDS(line, departure, call)
};

/// The state of one traffic driver's brain.
struct Driver {
  EntityId id{};        ///< of its car
  EntityId body{};      ///< the character at the wheel
  bool ambient = true;  ///< false if a scenario placed it: it then stays at any distance
  DriverMode mode = DriverMode::drive;
  bool leaving = false;  ///< it brakes hard, and gets out as soon as the speed allows
  Random dice;  ///< never advanced: each choice draws from a stream keyed by what it is about
  float cruise_share = 1.0F;   ///< of a road's limit
  float accel_command = 0.0F;  ///< m/s²
  MotionPlan plan;
  Route route;
  Predecessors after;           ///< the cars that it lets through first
  std::optional<Vec2> toward;   ///< a place on the exit that it takes at the next junction
  std::optional<Tick> arrived;  ///< when it reached the stop line that it is waiting at
  EntityId held_by{};           ///< whoever it is behind or gives way to
  Tick excused = 0;     ///< when its queue last had a good reason: a red light, a stop or a walker
  Tick settles_at = 0;  ///< before this it changes lane only if it needs to
  RecoveryState trouble;
  std::optional<StopSchedule> schedule;
  std::optional<PanicState> fright;
  std::optional<Errand> errand;
  std::optional<Trip> trip;
  std::optional<Overtaking> overtaking;
  LOCKSTEP_FIELDS(id, body, ambient, mode, leaving, dice, cruise_share, accel_command, plan, route,
                  after, toward, arrived, held_by, excused, settles_at, trouble, schedule, fright,
                  errand, trip, overtaking)
  LOCKSTEP_KEEP_IDS(body, held_by)  // `post_step` and `decide` see to these

  [[nodiscard]] EntityLabel label() const {
    static constexpr EntityLabel ambient_car{kind::traffic};
    static constexpr EntityLabel on_an_errand{kind::actor, "driver"};
    const EntityLabel& who = errand ? on_an_errand : ambient_car;
    return {who.kind, who.role, label_of(mode), CivilStatus::bystander};
  }

  /// Returns the stop that it has chosen next, or null.
  [[nodiscard]] const KerbStop* next_stop() const {
    return schedule && schedule->stop ? &*schedule->stop : nullptr;
  }

  /// Returns how many metres to the right of its line it keeps for a stop.
  [[nodiscard]] float kerb_offset() const {
    return schedule ? schedule->kerb * schedule->pulled_in : 0.0F;
  }

  /// Returns how many metres to the right of its route it means to be, `ahead` metres on.
  [[nodiscard]] float offset_at(float ahead) const {
    if (!overtaking) {
      return approach(route.offset, 0.0F, route.slope * ahead);
    }
    const float out = clamp(overtaking->to_go, 0.0F, ahead);
    const float swerving = max(out - overtaking->run_up, 0.0F);
    return approach(approach(route.offset, overtaking->aside, route.slope * swerving), 0.0F,
                    route.slope * (ahead - out));
  }

  /// Returns whether it is going round an obstacle, which therefore is not in its way.
  [[nodiscard]] bool overtakes(EntityId obstacle) const {
    return overtaking && obstacle != EntityId::none &&
           std::count(overtaking->obstacles.begin(), overtaking->obstacles.end(), obstacle) > 0;
  }

  /// Returns whether it lets `car` through a junction first.
  [[nodiscard]] bool lets_through(EntityId car) const {
    return std::any_of(after.begin(), after.end(),
                       [&](const Predecessor& each) { return each.car == car; });
  }

  /// Returns whether it stands for good, so that others should go round it.
  [[nodiscard]] bool is_parked() const { return mode == DriverMode::arrived; }
};

}  // namespace lockstep::traffic
