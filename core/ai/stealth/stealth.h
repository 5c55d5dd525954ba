#pragma once

#include <optional>
#include <vector>

#include "core/ai/stealth/sentry.h"
#include "core/ai/toolkit/schedule/game_clock.h"

namespace lockstep {

/// A camera that has somebody in view, or just had.
struct CameraGaze {
  EntityId id{};
  Tick watched = 0;  ///< up to the time that it takes to spot
  bool has_called = false;
  LOCKSTEP_FIELDS(id, watched, has_called)
};

struct ZoneStay {
  std::uint32_t zone = 0;  ///< of the level's
  Tick since = 0;
  LOCKSTEP_FIELDS(zone, since)
};

/// What the room holds against one player.
struct Intruder {
  EntityId id{};
  std::uint32_t seen = 0;
  std::uint32_t alarms = 0;
  std::uint32_t kills = 0;
  std::optional<Tick> seen_at;  ///< last, by a sentry on alert or a camera that had spotted it
  bool hunted = false;          ///< since an alarm, until the room's alert is over
  std::vector<ZoneStay> stays;
  LOCKSTEP_FIELDS(id, seen, alarms, kills, seen_at, hunted, stays)
};

struct StealthState {
  Random random;
  std::vector<Sentry> sentries;  ///< in the order of their ids
  std::vector<CameraGaze> cameras;
  std::vector<Intruder> intruders;
  std::vector<EntityId> bodies_found;
  LOCKSTEP_FIELDS(random, sentries, cameras, intruders, bodies_found)
};

struct StealthTunings {
  const StealthTuning& stealth;
  const SentryTuning& sentries;
  const AwarenessTuning& awareness;
  const RoutineTuning& rounds;
};

/// The director of the sentries, the cameras, and the zones that raise the alert.
class Stealth {
 public:
  Stealth(const NavContext& nav, const GameClock& clock, const StealthTunings& tuning,
          std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name execute(const SpawnSentry& order, const TickContext& context);
  Name execute(const SpawnGuards& order, const TickContext& context);

  /// Forgets everything, as at the start of a run.
  void start_anew();

  void decide(const TickContext& context);

  /// Where they stood in the last `decide`.
  [[nodiscard]] std::span<const Vec2> guards_on_alert() const { return guards_on_alert_; }

  /// After the step: counts its kills, and forgets what is gone.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  /// The gravest phase of anybody, a camera that has raised the alarm included.
  [[nodiscard]] AlertPhase room_alert() const;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<StealthState> state;  ///< empty while nothing watches

 private:
  StealthState& ensure_state();
  Sentry& enlist(const Placement& place, SentryRole role, Item weapon, const TickContext& context);
  void run(Sentry& sentry, const SentryScene& scene);

  // alarms.cpp
  /// Null for anybody but a player.
  Intruder* intruder(EntityId id);
  void count_as_seen(EntityId player, EntityId by, const TickContext& context);
  void raise_alarm(EntityId by, Name how, EntityId about, const TickContext& context);
  void call_guards(Vec2 from, const Sighting& about, EntityId caller);
  void let_call(Sentry& sentry, const TickContext& context);
  void watch_through(const Prop& camera, const TickContext& context);
  void watch_zones(Intruder& player, const TickContext& context);

  const NavContext& nav_;
  const GameClock& clock_;
  StealthTunings tuning_;
  std::uint64_t seed_;
  std::vector<Vec2> guards_on_alert_;  ///< scratch of one tick
};

}  // namespace lockstep
