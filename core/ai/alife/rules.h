#pragma once

// The standard combat rules. The playbook has their order.

#include "core/ai/alife/mind.h"

namespace lockstep::rule {

Name wounded(const Mind& mind);
Name no_ammunition(const Mind& mind);
Name grenade_danger(const Mind& mind);
Name panic(const Mind& mind);
/// Panic, or else a shaken soldier's retreat.
Name morale(const Mind& mind);
Name squad_retreat(const Mind& mind);
/// For enemies that have just gone out of sight.
Name grenade(const Mind& mind);
Name search(const Mind& mind);

}  // namespace lockstep::rule
