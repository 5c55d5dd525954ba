#pragma once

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

/// The mind of one chaser.
struct Chaser {
  EntityId id{};  ///< of its character
  Item weapon = Item::pistol;
  Placement home;
  EntityId assigned{};  ///< the target that it tracks; with none, any player is one
  float side = 1.0F;    ///< 1 flanks to the right, and -1 to the left
  Mode<ChaserMode> mode;
  std::optional<Sighting> last_seen;  ///< its target, for as long as it remembers
  Point3 interest;                    ///< what it last saw or heard
  std::optional<Tick> looking_since;  ///< once a search has got there
  bool leaving = false;               ///< it is pulling up to get out
  EntityId shunned{};                 ///< a car that it gave up on
  WalkState walk;
  DriveState drive;
  LOCKSTEP_FIELDS(id, weapon, home, assigned, side, mode, last_seen, interest, looking_since,
                  leaving, shunned, walk, drive)
};

/// All that a chaser decides by, beside its own mind.
struct ChaserContext {
  const NavContext& nav;
  const ChaseTuning& tuning;
  const ChaserProfile& profile;
  const Character& body;
  Pose pose;
  std::span<const EntityId> targets;  ///< whom it chases on sight
  std::span<const EntityId> allies;   ///< in the order of their ids: never shot at or blamed
  Random& random;

  [[nodiscard]] const Sim& sim() const { return nav.sim; }
  [[nodiscard]] Tick now() const { return nav.sim.tick(); }
  [[nodiscard]] bool is_ally(EntityId id) const {
    return std::binary_search(allies.begin(), allies.end(), id);
  }
  /// Near enough, or next to somebody who stands there.
  [[nodiscard]] bool has_arrived(Point3 place) const;
};

/// What a chaser made of the last step.
struct Perception {
  bool alerted = false;             ///< it saw, heard or felt something, or knows where to look
  const Character* seen = nullptr;  ///< its target, while that is in its sight
};

/// One tick of a chaser's mind. It moves nothing: the input is all that it can do.
Input think(Chaser& self, const ChaserContext& context);

}  // namespace lockstep::chasers
