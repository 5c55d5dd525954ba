#pragma once

// Checks the commands of fighters against the factions and the playbook. Each function throws a
// `FieldError` for the first thing that is wrong.

#include "core/ai/alife/factions.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife {

void check_fighter(const SpawnSoldier& command, const Factions& factions, const Playbook& playbook,
                   const std::string& path);
void check_fighter(const SpawnMonster& command, const Factions& factions, const Playbook& playbook,
                   const std::string& path);

/// Accepts a state of any set, since the fighter is only known when the command is executed.
void check_forced_state(const ForceState& command, const Playbook& playbook,
                        const std::string& path);

}  // namespace lockstep::alife
