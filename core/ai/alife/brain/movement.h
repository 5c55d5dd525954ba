#pragma once

// How a fighter gets about. `pace` is a share of its speed.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

[[nodiscard]] bool has_reached(const FighterContext& context, Vec2 place);

/// By a rounded path, as near as the no-go zones let it.
Input go_to(const FighterContext& context, Point3 goal, float pace, EntityId ignored = {});

/// With no plan, and round the no-go zones. A stick shorter than 1 slows it.
Input go_along(const FighterContext& context, Vec2 stick, float pace);

Input run_from(const FighterContext& context, Vec2 threat, float pace);

/// `input`, turned toward a place.
Input facing(const FighterContext& context, Vec2 place, Input input = {});

/// A stick away from the members of its squad within `radius`.
Vec2 squad_separation(const FighterContext& context, float radius);

/// Whether its paths keep out of a place.
[[nodiscard]] bool is_in_avoided_zone(const FighterContext& context, Vec2 place);

/// The first no-go zone at a place, or the first hazard within `margin` of it; or null.
const NoGoZone* zone_at(const Level& level, Vec2 place);
const NoGoZone* hazard_at(const Level& level, Vec2 place, float margin = 0.0F);

}  // namespace lockstep::alife
