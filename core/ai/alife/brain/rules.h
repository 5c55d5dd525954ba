#pragma once

// The standard combat rules. Each returns the state to enter, or an empty name. The playbook sets
// their order.

#include "core/ai/alife/context.h"

namespace lockstep::alife::rules {

Name wounded(const FighterContext& context);
Name no_ammunition(const FighterContext& context);
Name grenade_danger(const FighterContext& context);
Name panic(const FighterContext& context);
/// Applies `panic`, and otherwise makes a shaken soldier retreat, unless it has cover.
Name morale(const FighterContext& context);
/// One that has cover has retreated far enough.
Name squad_retreat(const FighterContext& context);
/// Throws a grenade at enemies that have just gone out of sight.
Name grenade(const FighterContext& context);
Name search(const FighterContext& context);

}  // namespace lockstep::alife::rules
