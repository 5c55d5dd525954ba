#pragma once

// Each throws a `FieldError` for the first thing that is wrong.

#include "core/ai/alife/factions.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife {

void check_fighter(const SpawnSoldier& command, const Factions& factions, const Playbook& playbook,
                   const std::string& path);
void check_fighter(const SpawnMonster& command, const Factions& factions, const Playbook& playbook,
                   const std::string& path);

/// Whose state it is shows only when it is carried out, so any set's will do.
void check_forced_state(const ForceState& command, const Playbook& playbook,
                        const std::string& path);

}  // namespace lockstep::alife
