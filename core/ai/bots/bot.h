#pragma once

// A bot's brain. perceive.cpp has its senses, bot.cpp picks its behaviour, and moves.cpp acts it.

#include <span>
#include <vector>

#include "core/ai/bots/profile.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/navigation/avoidance.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/perception/noise_history.h"

namespace lockstep::bots {

LOCKSTEP_ENUM(BotMode, idle, patrol, investigate, chase, strafe, flee, objective, return_)

/// What a bot knows and is doing. Any value is valid, and the default is a fresh start.
struct BotBrain {
  Mode<BotMode> mode;
  EntityId sees{};                 ///< at this tick, whether or not it has reacted yet
  Tick in_view = 0;                ///< for how long
  std::optional<Sighting> target;  ///< whom it has in mind
  bool trail_ended = false;        ///< it has been where it last knew that target to be
  Tick hears_from = 0;             ///< earlier noises are no news
  std::optional<Point3> interest;  ///< what it has yet to investigate
  std::optional<Point3> leg;       ///< where it wanders or flees to
  std::optional<Tick> pause_ends;
  std::uint32_t reached = 0;  ///< places of the patrol
  float drift = 0.0F;         ///< rad: the heading of its search
  bool clockwise = false;
  WalkState walk;
  LOCKSTEP_FIELDS(mode, sees, in_view, target, trail_ended, hears_from, interest, leg, pause_ends,
                  reached, drift, clockwise, walk)
  LOCKSTEP_KEEP_IDS(sees)  // it is brought up to date as the bot looks

  [[nodiscard]] bool sees_target() const { return target && target->who == sees; }
  [[nodiscard]] bool is_hunting() const {
    return mode.is(BotMode::chase) || mode.is(BotMode::strafe);
  }
};

struct Bot {
  EntityId id{};
  BotRole role = BotRole::guard;
  Difficulty difficulty = Difficulty::normal;
  BotOverrides tweaks;
  Item weapon = Item::fists;
  std::uint8_t team = 0;
  std::optional<std::uint8_t> seat;  ///< that it fills for a player
  Placement home;
  std::vector<Vec2> patrol;
  std::optional<Vec2> objective;
  bool rush = false;
  bool scared = false;
  bool disabled = false;
  Tick backs_off_until = 0;
  BotBrain mind;
  LOCKSTEP_FIELDS(id, role, difficulty, tweaks, weapon, team, seat, home, patrol, objective, rush,
                  scared, disabled, backs_off_until, mind)

  [[nodiscard]] bool is_gunner() const { return weapon != Item::fists; }
};

/// Somebody whom bots may be after: alive, and not indoors.
struct BotTarget {
  EntityId id{};
  Vec2 position;
  std::optional<std::uint8_t> team;  ///< none for a player
};

/// All that one bot thinks with, for one tick. Its body is up and on foot.
struct BotContext {
  const NavContext& nav;
  const BotTuning& tuning;
  const AvoidTuning& avoidance;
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

/// Whether it is told to be, or is a gunner who is badly hurt.
bool is_scared(const Bot& self, const BotContext& context);

/// Whether that is a bot of its own team.
bool is_teammate(const Bot& self, EntityId other, const BotContext& context);

/// Looks, listens, remembers and forgets.
void perceive(Bot& self, const BotContext& context);

/// The stick for its behaviour.
Input act(Bot& self, const BotContext& context);

/// One tick of a bot's mind. It moves nothing: the input is all it can do.
Input think(Bot& self, const BotContext& context);

}  // namespace lockstep::bots
