#pragma once

// Squads: their leaders, their orders, and the sightings that they share.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Drops each squad's stale targets, and picks its leader and its order. Call it once a tick,
/// before any fighter thinks.
void update_squads(const AlifeContext& shared);

/// Tells a fighter's squad of an enemy.
void share_target(const FighterContext& context, const Sighting& target);

/// Returns the nearest of its squad's targets that is newer than what the fighter knows, or null.
const Sighting* shared_target(const FighterContext& context);

/// Returns the body of the leader that the fighter should follow, or null.
const Character* leader_of(const FighterContext& context);

}  // namespace lockstep::alife
