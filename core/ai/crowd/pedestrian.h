#pragma once

// The brain of a pedestrian.

#include <optional>

#include "core/ai/crowd/pavement_walker.h"
#include "core/ai/toolkit/mode.h"

namespace lockstep::crowd {

/// The four ordinary roles, and then the routines.
LOCKSTEP_ENUM(PedestrianRole, civilian, commuter, jogger, shopkeeper, dog_walker, street_sweeper,
              foot_officer, smoker, vendor, queuer, sitter)
static_assert(RoleMix::field_names == names_of<PedestrianRole>, "one weight a role, in order");

constexpr bool uses_spot(PedestrianRole role) {
  return role == PedestrianRole::vendor || role == PedestrianRole::queuer ||
         role == PedestrianRole::sitter;
}

LOCKSTEP_ENUM(PedestrianMode, walk, stand, wait, sit, flee, return_, duck, inside)

/// A commuter's trip: back and forth, to a door, or out of one.
LOCKSTEP_ENUM(Commute, about, work, home)

/// The state of one pedestrian's brain.
struct Pedestrian {
  EntityId id{};
  PedestrianRole role = PedestrianRole::civilian;
  bool ambient = true;  ///< false if a scenario placed it: it then stays at any distance and hour
  Mode<PedestrianMode> mode;
  Tick until = 0;                        ///< when its standing, sitting or fleeing ends
  std::optional<LinkProgress> course;    ///< none off the pavements
  InlineVector<std::uint32_t, 4> stops;  ///< the nodes that it visits in turn, the next one first
  Commute commute = Commute::about;
  std::optional<std::uint32_t> door;  ///< the door that it occupies or is going to
  std::optional<std::uint32_t> spot;  ///< the spot that it occupies
  bool at_post = false;               ///< it has left the pavement for its door or its spot
  bool stepping_out = false;
  Vec2 mark;  ///< what it flees from; without pavements, where it wanders to
  EntityId dog{};
  WalkState walk;
  LOCKSTEP_FIELDS(id, role, ambient, mode, until, course, stops, commute, door, spot, at_post,
                  stepping_out, mark, dog, walk)
};

/// How its dog and other people constrain a pedestrian in this tick.
struct PedestrianLimits {
  float pace_share = 1.0F;  ///< of its normal pace, as its dog allows
  int ahead_in_queue = 0;
};

/// Runs one tick of a pedestrian's brain, and returns its input. Once its mode is `inside`, the
/// director despawns it.
Input think(Pedestrian& self, const Character& body, const PedestrianLimits& limits,
            const CrowdContext& context, Random& random);

/// Returns a random place in the cross around the origin, where people wander if there are no
/// pavements.
Vec2 random_place_in_cross(const CrowdTuning& tuning, Random& random);

}  // namespace lockstep::crowd
