#pragma once

// The wanted level: how Heat and stars rise, decay, and end in an arrest.

#include "core/ai/police/context.h"

namespace lockstep::police {

void add_heat(Suspect& suspect, Crime crime, const PoliceContext& context);

/// Sets the stars, and the Heat to the least for those stars.
void set_stars(Suspect& suspect, std::uint8_t stars, const PoliceContext& context);

/// Returns the nearest active officer who sees a player through a cone of that angle, or null.
/// A player in a safe zone counts as unseen.
const Character* officer_who_sees(const Character& player, float cone,
                                  const PoliceContext& context);

/// Runs one tick for a player: sightings, Heat decay, losing stars, resprays and arrests.
void update_suspect(Suspect& suspect, const PoliceContext& context);

}  // namespace lockstep::police
