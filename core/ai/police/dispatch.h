#pragma once

// Sends police units out, and withdraws them.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Keeps as many units after each player as its stars call for, and tunes their cars. Surplus units
/// give up and are despawned.
void dispatch(const PoliceContext& context);

/// Despawns a police car, unless somebody other than an officer is in it.
void despawn_car(EntityId car, const PoliceContext& context);

/// Spawns an armed officer for the newest unit.
Officer& add_officer(const SpawnCharacter& body, const PoliceContext& context);

}  // namespace lockstep::police
