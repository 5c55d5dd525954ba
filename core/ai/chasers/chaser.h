#pragma once

// The brain of a chaser: an NPC that hunts a target on foot or by car. Police officers use it too.

#include <optional>

#include "core/ai/chasers/profile.h"
#include "core/ai/toolkit/driving/driving.h"
#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/perception/senses.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/base/random.h"

namespace lockstep::chasers {

LOCKSTEP_ENUM(ChaserMode, idle, alert, chase, search, return_, flee)

/// The state of one chaser's brain.
struct Chaser {
  EntityId id{};  ///< of its character
  Item weapon = Item::pistol;
  Placement home;
  EntityId assigned{};  ///< the target that it tracks; if none, any player
  float side = 1.0F;    ///< 1 flanks to the right, and -1 to the left
  Mode<ChaserMode> mode;
  std::optional<Sighting> last_seen;  ///< its target, until it forgets
  Point3 interest;                    ///< where it last saw or heard something
  std::optional<Tick> looking_since;  ///< when a search reached `interest`
  bool leaving = false;               ///< it is stopping the car to get out
  EntityId shunned{};                 ///< a car that it gave up on and will not take
  WalkState walk;
  DriveState drive;
  LOCKSTEP_FIELDS(id, weapon, home, assigned, side, mode, last_seen, interest, looking_since,
                  leaving, shunned, walk, drive)
};

/// Everything that a chaser reads in a tick, besides its own state.
struct ChaserContext {
  const NavContext& nav;
  const ChaseTuning& tuning;
  const ChaserProfile& profile;
  const Character& body;
  Pose pose;
  std::span<const EntityId> targets;  ///< whom it chases on sight
  std::span<const EntityId> allies;   ///< sorted by id; never shot at or blamed
  Random& random;
  std::span<const Disc> keep_out{};  ///< areas that it does not enter

  [[nodiscard]] const Sim& sim() const { return nav.sim; }
  [[nodiscard]] Tick now() const { return nav.sim.tick(); }
  [[nodiscard]] bool is_ally(EntityId id) const {
    return std::binary_search(allies.begin(), allies.end(), id);
  }
  /// Returns `place`, or the point on the way at which an area that it keeps out of begins.
  [[nodiscard]] Point3 open_place(Point3 place) const;
  /// Returns whether it is at `place`, or as near as somebody standing there allows.
  [[nodiscard]] bool has_arrived(Point3 place) const;
};

/// What a chaser perceived in the last step.
struct Perception {
  bool alerted = false;             ///< it saw, heard or felt something, or knows where to look
  const Character* seen = nullptr;  ///< its target, if that is in sight
};

/// Tells a chaser where a target is. It gives chase at once, unless it is fleeing.
void tell_of(Chaser& self, const Sighting& target);

/// Runs one tick of a chaser's brain, and returns its input.
Input think(Chaser& self, const ChaserContext& context);

}  // namespace lockstep::chasers
