#pragma once

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Once a tick, before anyone thinks: each squad drops stale targets, finds its leader, and is
/// given its order.
void update_squads(const AlifeContext& shared);

/// Tells a fighter's squad of an enemy.
void share_target(const FighterContext& context, const Sighting& target);

/// The nearest of its squad's targets that is fresher than what the fighter knows, or null.
const Sighting* shared_target(const FighterContext& context);

/// The body of the leader that it should keep near, or null.
const Character* leader_of(const FighterContext& context);

}  // namespace lockstep::alife
