#pragma once

// The brain of a bot. perception.cpp has its senses, bot.cpp picks its mode, legs.cpp picks where
// it wanders or flees to, and movement.cpp moves it.

#include <span>
#include <vector>

#include "core/ai/bots/profile.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/navigation/avoidance.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/perception/noise_history.h"
#include "core/ai/toolkit/schedule/routine.h"

namespace lockstep::bots {

LOCKSTEP_ENUM(BotMode, idle, patrol, investigate, chase, strafe, flee, objective, return_)

/// What a bot knows and is doing. Any value is valid, and the default is a fresh start.
struct BotBrain {
  Mode<BotMode> mode;
  EntityId sees{};                 ///< the target in view now, even before it has reacted
  Tick in_view = 0;                ///< ticks that `sees` has been in view
  std::optional<Sighting> target;  ///< the target that it remembers
  bool trail_ended = false;        ///< it has reached that target's last known position
  Tick hears_from = 0;             ///< noises before this tick are already dealt with
  std::optional<Point3> interest;  ///< a place that it has yet to investigate
  std::optional<Point3> leg;       ///< where it wanders or flees to
  bool is_detour = false;          ///< `leg` cannot be reached in a straight line
  std::uint8_t dead_ends = 0;      ///< legs in a row to which there was no path
  std::optional<Tick> pause_ends;
  std::uint32_t reached = 0;  ///< patrol points reached so far
  float drift = 0.0F;         ///< rad: the heading of its search
  bool clockwise = false;
  WalkState walk;
  LOCKSTEP_FIELDS(mode, sees, in_view, target, trail_ended, hears_from, interest, leg, is_detour,
                  dead_ends, pause_ends, reached, drift, clockwise, walk)
  LOCKSTEP_KEEP_IDS(sees)  // it is brought up to date as the bot looks

  [[nodiscard]] bool sees_target() const { return target && target->who == sees; }
  [[nodiscard]] bool is_hunting() const {
    return mode.is(BotMode::chase) || mode.is(BotMode::strafe);
  }
};

struct Bot {
  EntityId id{};
  Name name;  ///< as shown, such as "Bot Juno"
  BotRole role = BotRole::guard;
  Difficulty difficulty = Difficulty::normal;
  BotOverrides tweaks;
  Item weapon = Item::fists;
  std::uint8_t team = 0;
  std::optional<std::uint8_t> seat;  ///< the player seat that it fills
  Placement home;
  std::vector<Vec2> patrol;
  std::optional<Vec2> objective;
  bool rush = false;
  bool scared = false;
  bool disabled = false;
  Tick backs_off_until = 0;
  std::optional<Routine> rounds;  ///< only with a schedule
  BotBrain mind;
  LOCKSTEP_FIELDS(id, name, role, difficulty, tweaks, weapon, team, seat, home, patrol, objective,
                  rush, scared, disabled, backs_off_until, rounds, mind)

  [[nodiscard]] bool is_on_schedule() const { return rounds && rounds->hour; }
  [[nodiscard]] bool is_gunner() const { return weapon != Item::fists; }
};

/// A possible target of the bots: alive, and not indoors.
struct BotTarget {
  EntityId id{};
  Vec2 position;
  std::optional<std::uint8_t> team;  ///< none for a player
};

/// Everything that one bot reads in a tick. Its body is upright and on foot.
struct BotContext {
  const NavContext& nav;
  const BotTuning& tuning;
  const AvoidTuning& avoidance;
  const RoutineTuning& rounds;
  const BotProfile& profile;
  const Character& body;
  std::span<const Bot> bots;
  std::span<const BotTarget> targets;  ///< in the order of their ids
  const NoiseHistory& noises;
  Random& random;

  [[nodiscard]] const Sim& sim() const { return nav.sim; }
  [[nodiscard]] Tick now() const { return nav.sim.tick(); }
  [[nodiscard]] Vec2 here() const { return body.foot->position; }
};

/// Returns whether a bot is set to be scared, or is a badly hurt gunner.
bool is_scared(const Bot& self, const BotContext& context);

/// Returns whether `other` is a bot of the same team.
bool is_teammate(const Bot& self, EntityId other, const BotContext& context);

/// Updates a bot's target and memory from what it sees, feels and hears.
void perceive(Bot& self, const BotContext& context);

/// Returns how many metres the bot can go straight in a direction, up to `reach`.
float clearance_toward(Vec2 direction, float reach, const BotContext& context);

/// These keep `leg` on a place that a path leads to: a random one, or one far from a threat.
void choose_wander_leg(BotBrain& mind, const BotContext& context);
void choose_flee_leg(BotBrain& mind, Vec2 threat, const BotContext& context);

/// Returns the movement input for the current mode.
Input act(Bot& self, const BotContext& context);

/// Runs one tick of a bot's brain, and returns its input.
Input think(Bot& self, const BotContext& context);

}  // namespace lockstep::bots
