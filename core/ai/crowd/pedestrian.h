#pragma once

#include <optional>

#include "core/ai/crowd/pavement_walker.h"
#include "core/ai/toolkit/mode.h"

namespace lockstep::crowd {

/// The four roles, and then the routines.
LOCKSTEP_ENUM(PedestrianRole, civilian, commuter, jogger, shopkeeper, dog_walker, street_sweeper,
              foot_officer, smoker, vendor, queuer, sitter)
static_assert(RoleMix::field_names == names_of<PedestrianRole>, "one weight a role, in order");

constexpr bool uses_spot(PedestrianRole role) {
  return role == PedestrianRole::vendor || role == PedestrianRole::queuer ||
         role == PedestrianRole::sitter;
}

LOCKSTEP_ENUM(PedestrianMode, walk, stand, wait, sit, flee, return_, duck, inside)

/// A commuter's way: back and forth, to a door, or out of one.
LOCKSTEP_ENUM(Commute, about, work, home)

/// The mind of one of the crowd.
struct Pedestrian {
  EntityId id{};
  PedestrianRole role = PedestrianRole::civilian;
  bool ambient = true;  ///< false for one that a scenario placed: no distance or hour takes it away
  Mode<PedestrianMode> mode;
  Tick until = 0;                        ///< when it has stood, sat or fled enough
  std::optional<LinkProgress> course;    ///< none off the pavements
  InlineVector<std::uint32_t, 4> stops;  ///< the nodes of its round, the next one first
  Commute commute = Commute::about;
  std::optional<std::uint32_t> door;  ///< that it keeps, or goes to
  std::optional<std::uint32_t> spot;  ///< that it keeps
  bool at_post = false;               ///< it has left the pavement's line for its door or its spot
  bool stepping_out = false;
  Vec2 mark;  ///< what it flees; without pavements, where it wanders to
  EntityId dog{};
  WalkState walk;
  LOCKSTEP_FIELDS(id, role, ambient, mode, until, course, stops, commute, door, spot, at_post,
                  stepping_out, mark, dog, walk)
};

/// What the others mean to a pedestrian this tick.
struct PedestrianLimits {
  float pace_share = 1.0F;  ///< that its dog leaves it
  int ahead_in_queue = 0;
};

/// One tick of a pedestrian's mind. Once its mode is `inside`, it is for the crowd to take away.
Input think(Pedestrian& self, const Character& body, const PedestrianLimits& limits,
            const CrowdContext& context, Random& random);

/// Any place in the open cross around the origin.
Vec2 random_place_in_cross(const CrowdTuning& tuning, Random& random);

}  // namespace lockstep::crowd
