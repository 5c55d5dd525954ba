#pragma once

// The brain of a sentry: a guard or a civilian who watches for the players.

#include "core/ai/stealth/commands.h"
#include "core/ai/stealth/tuning.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/perception/awareness.h"
#include "core/ai/toolkit/schedule/routine.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/base/random.h"

namespace lockstep::stealth {

/// The point that a searching guard is walking to.
struct SweepLeg {
  Point3 to;
  Tick since = 0;
  LOCKSTEP_FIELDS(to, since)
};

struct Sentry {
  EntityId id{};
  SentryRole role = SentryRole::guard;
  Item weapon = Item::fists;
  Awareness awareness;
  EntityId sees{};                ///< the player in its view
  EntityId tends{};               ///< the body that it is going to inspect
  bool has_called = false;        ///< whether the guards know of this alert
  bool slept = false;             ///< it was asleep, and has yet to search on waking
  std::optional<SweepLeg> sweep;  ///< none until it reaches where it lost the player
  Routine rounds;
  WalkState walk;
  LOCKSTEP_FIELDS(id, role, weapon, awareness, sees, tends, has_called, slept, sweep, rounds, walk)
  LOCKSTEP_KEEP_IDS(sees, tends)  // both are brought up to date as it thinks

  [[nodiscard]] bool is_alert() const { return awareness.phase.is(AlertPhase::alert); }

  /// Returns whether it has arrived at that activity of its schedule, and is in the `normal` phase.
  [[nodiscard]] bool is_relaxed_at(Activity activity) const {
    return awareness.phase.is(AlertPhase::normal) && rounds.there && rounds.activity() == activity;
  }

  /// Puts it on alert at another's call. What it sees itself takes precedence over what it is told.
  void receive_alarm(const Sighting& about) {
    awareness.raise_to(sees != EntityId::none ? awareness.stimulus : about, 1.0F);
    has_called = true;
  }
};

struct SentryContext {
  const NavContext& nav;
  const SentryTuning& tuning;
  const AwarenessTuning& awareness;
  const RoutineTuning& rounds;
  const TickContext& tick;
  std::span<const Sentry> sentries;
  std::vector<EntityId>& bodies_found;
  Random& random;
};

/// Returns the body of a sentry that is upright and on foot outdoors, or null.
const Character* active_body(const Sim& sim, const Sentry& sentry);

/// Returns the nearest guard that has an active body, or null.
const Character* nearest_guard(const Sim& sim, std::span<const Sentry> sentries, Vec2 place);

ViewCone sight_of(const Sentry& self, const SentryTuning& tuning);

/// Returns whether a character is a person lying asleep or dead outdoors.
bool is_lying_body(const Character& body);

// These run once a tick, for a sentry that has an active body.

/// Updates its awareness from what it hears, feels and sees.
void perceive(Sentry& self, const Character& body, const SentryContext& context);
Input think(Sentry& self, const Character& body, const SentryContext& context);

}  // namespace lockstep::stealth
