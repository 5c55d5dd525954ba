#pragma once

// Heat and stars: how they rise, cool, are lost, and end in an arrest.

#include "core/ai/police/context.h"

namespace lockstep::police {

void add_heat(Suspect& suspect, Crime crime, const PoliceContext& context);

/// Sets the stars, and the Heat to their floor.
void set_stars(Suspect& suspect, std::uint8_t stars, const PoliceContext& context);

/// The nearest officer on watch who sees a player through a cone of that angle, or null.
const Character* officer_who_sees(const Character& player, float cone,
                                  const PoliceContext& context);

/// One tick of a player's case: sight, cooling, losing the police, a respray, an arrest.
void update_suspect(Suspect& suspect, const PoliceContext& context);

}  // namespace lockstep::police
