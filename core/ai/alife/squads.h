#pragma once

#include "core/ai/alife/mind.h"

namespace lockstep {

/// Once a tick, before anyone thinks: each squad drops stale targets, finds its leader, and is
/// given its order.
void lead_squads(const Battlefield& field);

/// Tells a fighter's squad of an enemy.
void share_target(const Mind& mind, const Sighting& target);

/// The nearest of its squad's targets that is fresher than what the fighter knows, or null.
const Sighting* shared_target(const Mind& mind);

/// The body of the leader that it should keep near, or null.
const Character* leader_of(const Mind& mind);

}  // namespace lockstep
