#pragma once

// How a fighter moves. `pace` is a multiple of its normal speed.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

[[nodiscard]] bool has_reached(const FighterContext& context, Vec2 place);

/// Follows a smoothed path to `goal`, or as near as the no-go zones allow.
Input go_to(const FighterContext& context, Point3 goal, float pace, EntityId ignored = {});

/// Moves in a direction without a path, skirting the no-go zones. A `stick` shorter than 1 slows
/// it.
Input go_along(const FighterContext& context, Vec2 stick, float pace);

Input run_from(const FighterContext& context, Vec2 threat, float pace);

/// Returns `input`, turned to face a place.
Input facing(const FighterContext& context, Vec2 place, Input input = {});

/// Returns a stick direction away from the members of its squad within `radius`.
Vec2 squad_separation(const FighterContext& context, float radius);

/// Returns whether a place is in a zone that the fighter's paths avoid.
[[nodiscard]] bool is_in_avoided_zone(const FighterContext& context, Vec2 place);

/// These return the first no-go zone at a place, and the first hazard within `margin` of it, or
/// null.
const NoGoZone* zone_at(const Level& level, Vec2 place);
const NoGoZone* hazard_at(const Level& level, Vec2 place, float margin = 0.0F);

}  // namespace lockstep::alife
