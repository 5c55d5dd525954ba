#pragma once

// The standard combat rules. The playbook has their order.

#include "core/ai/alife/context.h"

namespace lockstep::alife::rules {

Name wounded(const FighterContext& context);
Name no_ammunition(const FighterContext& context);
Name grenade_danger(const FighterContext& context);
Name panic(const FighterContext& context);
/// Panic, or else a shaken soldier's retreat.
Name morale(const FighterContext& context);
Name squad_retreat(const FighterContext& context);
/// For enemies that have just gone out of sight.
Name grenade(const FighterContext& context);
Name search(const FighterContext& context);

}  // namespace lockstep::alife::rules
