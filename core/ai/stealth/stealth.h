#pragma once

// Stealth: sentries, cameras and restricted zones that watch for the players.

#include <optional>
#include <vector>

#include "core/ai/stealth/sentry.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/schedule/game_clock.h"

namespace lockstep::stealth {

/// A camera that has a player in view, or recently had.
struct CameraState {
  EntityId id{};
  Tick watched = 0;  ///< ticks, up to the time that it takes to spot a player
  bool has_called = false;
  LOCKSTEP_FIELDS(id, watched, has_called)
};

struct ZoneVisit {
  std::uint32_t zone = 0;  ///< index into the level's zones
  Tick since = 0;
  LOCKSTEP_FIELDS(zone, since)
};

/// The stealth record of one player.
struct Intruder {
  EntityId id{};
  std::uint32_t seen = 0;
  std::uint32_t alarms = 0;
  std::uint32_t kills = 0;
  std::optional<Tick> seen_at;  ///< when an alerted sentry or a camera last spotted it
  bool hunted = false;          ///< from an alarm until the room's alert ends
  std::vector<ZoneVisit> stays;
  LOCKSTEP_FIELDS(id, seen, alarms, kills, seen_at, hunted, stays)
};

struct StealthState {
  Random random;
  std::vector<Sentry> sentries;  ///< in the order of their ids
  std::vector<CameraState> cameras;
  std::vector<Intruder> intruders;
  std::vector<EntityId> bodies_found;
  LOCKSTEP_FIELDS(random, sentries, cameras, intruders, bodies_found)
};

/// The director of the sentries, the cameras and the restricted zones.
class StealthDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "stealth";
  using Setup = stealth::Setup;
  using Tuning = stealth::Tuning;
  using Commands = TypeList<SpawnSentry, SpawnGuards>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.stealth", self.state); }
  void for_each_transient(auto&& visit) const { visit("tick.guards_on_alert", guards_on_alert_); }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  StealthDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const SpawnSentry& command, const TickContext& tick);
  Name execute(const SpawnGuards& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void post_step() override;
  void on_restart() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;

  /// Returns where the guards on alert stood in the last `decide`.
  [[nodiscard]] std::span<const Vec2> guards_on_alert() const { return guards_on_alert_; }

  /// Returns the highest alert phase of any sentry, or `alert` if a camera has raised the alarm.
  [[nodiscard]] AlertPhase room_alert() const;

  std::optional<StealthState> state;  ///< empty while there is no sentry, camera or zone

 private:
  StealthState& ensure_state();
  Sentry& spawn_sentry(const Placement& place, SentryRole role, Item weapon,
                       const TickContext& tick);
  void run(Sentry& sentry, const SentryContext& context);

  // alarms.cpp
  /// Returns the record of a player, or null for anybody else.
  Intruder* intruder(EntityId id);
  void count_as_seen(EntityId player, EntityId by, const TickContext& tick);
  void raise_alarm(EntityId by, Name how, EntityId about, const TickContext& tick);
  void call_guards(Vec2 from, const Sighting& about, EntityId caller);
  void update_alarm_call(Sentry& sentry, const TickContext& tick);
  void update_camera(const Prop& camera, const TickContext& tick);
  void update_zones(Intruder& player, const TickContext& tick);

  const NavContext& nav_;
  const GameClock& clock_;
  const Tuning& tuning_;
  const SharedTuning& shared_tuning_;
  std::uint64_t seed_;
  std::vector<Vec2> guards_on_alert_;  ///< rebuilt every tick
};

}  // namespace lockstep::stealth
