#pragma once

#include "core/ai/alife/alife.h"
#include "core/ai/bots/bots.h"
#include "core/ai/chasers/chasers.h"
#include "core/ai/crowd/crowd.h"
#include "core/ai/police/police.h"
#include "core/ai/roles/roles.h"
#include "core/ai/roster/roster.h"
#include "core/ai/stealth/stealth.h"
#include "core/ai/traffic/traffic.h"

namespace lockstep {

/// Every director of the city, in the order that they run in each tick. The city's state, commands,
/// scenario keys, tuning and vocabulary all derive from this list; see `IsDirector`.
// clang-format off
using Directors = TypeList<
    roster::Roster,
    police::PoliceDirector,
    chasers::ChaserDirector,
    bots::BotDirector,
    stealth::StealthDirector,
    alife::AlifeDirector,
    roles::RoleDirector,  // after stealth, whose guards it asks about
    crowd::CrowdDirector,
    traffic::TrafficDirector>;
// clang-format on

}  // namespace lockstep
