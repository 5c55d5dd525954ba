#pragma once

// Going along the pavements a link at a time, for people and for strays.

#include <optional>

#include "core/ai/crowd/context.h"

namespace lockstep::crowd {

/// The link that a walker is on. At a node both ends may be the same.
struct LinkProgress {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool crossing = false;
  std::optional<Tick> at_kerb;  ///< since when it waits to cross; none once it has stepped off
  Tick not_before = 0;          ///< when it first looks for a gap
  LOCKSTEP_FIELDS(from, to, crossing, at_kerb, not_before)
};

/// Starts along a link from where the course ended. At a crossing it waits for `pause` at least.
void take_link(LinkProgress& course, const PavementLink& link, Tick now, Tick pause);

/// Any link from where the course ends, but back only from a dead end; null with none at all. One
/// that shuns crossings takes them only where there is no other way on.
const PavementLink* random_link(const LinkProgress& course, const CrowdContext& context,
                                bool avoids_crossings, Random& random);

/// Whether it has come to the end of its link.
bool is_at_node(const LinkProgress& course, const Character& body, const CrowdContext& context);

/// Keeps to the right along the link at `pace` m/s. Before a crossing it waits for a gap.
Input follow_link(LinkProgress& course, WalkState& walk, const Character& body, float pace,
                  const CrowdContext& context, EntityId ignored = {});

/// Straight to a place near by, around whoever is in the way; none once it is there.
std::optional<Input> step_to(WalkState& walk, const Character& body, Vec2 place, float pace,
                             const CrowdContext& context);

/// By a planned way to the nearest node, where its course then starts; none once it is there, or
/// where there is no pavement.
std::optional<Input> return_to_pavement(std::optional<LinkProgress>& course, WalkState& walk,
                                        const Character& body, float pace,
                                        const CrowdContext& context);

}  // namespace lockstep::crowd
