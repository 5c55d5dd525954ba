#pragma once

// What a game's simulation is written with. Link `lockstep::contract`.
// docs/reference/api.md lists the names that later releases keep.

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/trig.h"
#include "core/base/tunable.h"
#include "core/contract/game_of.h"
