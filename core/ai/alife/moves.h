#pragma once

// How a fighter gets about. `pace` is a share of its speed.

#include "core/ai/alife/mind.h"

namespace lockstep {

[[nodiscard]] bool has_reached(const Mind& mind, Vec2 place);

/// By a rounded path, as near as the no-go zones let it.
Input go_to(const Mind& mind, Point3 goal, float pace, EntityId ignored = {});

/// With no plan, and round the no-go zones. A stick shorter than 1 slows it.
Input go_along(const Mind& mind, Vec2 stick, float pace);

Input run_from(const Mind& mind, Vec2 threat, float pace);

/// `input`, turned toward a place.
Input facing(const Mind& mind, Vec2 place, Input input = {});

/// A stick away from the members of its squad within `radius`.
Vec2 room_in_squad(const Mind& mind, float radius);

/// Whether its paths keep out of a place.
[[nodiscard]] bool is_shunned(const Mind& mind, Vec2 place);

/// The first no-go zone at a place, or the first hazard within `margin` of it; or null.
const NoGoZone* zone_at(const Level& level, Vec2 place);
const NoGoZone* hazard_at(const Level& level, Vec2 place, float margin = 0.0F);

}  // namespace lockstep
