#pragma once

// Going along the pavements a link at a time, for people and for strays.

#include <optional>

#include "core/ai/crowd/street.h"

namespace lockstep {

/// The link that a walker is on. At a node both ends may be the same.
struct Course {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool crossing = false;
  std::optional<Tick> at_kerb;  ///< since when it waits to cross; none once it has stepped off
  Tick not_before = 0;          ///< when it first looks for a gap
  LOCKSTEP_FIELDS(from, to, crossing, at_kerb, not_before)
};

/// Starts along a link from where the course ended. At a crossing it waits for `pause` at least.
void take_link(Course& course, const PavementLink& link, Tick now, Tick pause);

/// Any link from where the course ends, but back only from a dead end; null with none at all. One
/// that shuns crossings takes them only where there is no other way on.
const PavementLink* any_link(const Course& course, const Street& street, bool shuns_crossings,
                             Random& random);

/// Whether it has come to the end of its link.
bool is_at_node(const Course& course, const Character& body, const Street& street);

/// Keeps to the right along the link at `pace` m/s. Before a crossing it waits for a gap.
Input follow_course(Course& course, WalkState& walk, const Character& body, float pace,
                    const Street& street, EntityId ignored = {});

/// Straight to a place near by, around whoever is in the way; none once it is there.
std::optional<Input> step_to(WalkState& walk, const Character& body, Vec2 place, float pace,
                             const Street& street);

/// By a planned way to the nearest node, where its course then starts; none once it is there, or
/// where there is no pavement.
std::optional<Input> regain_pavement(std::optional<Course>& course, WalkState& walk,
                                     const Character& body, float pace, const Street& street);

}  // namespace lockstep
