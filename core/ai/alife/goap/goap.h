#pragma once

// An elite's planning. An action is a stay in a state, so a plan only says which states, in which
// order.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife {

// doctrine.cpp
Facts facts_of(const FighterContext& context);
std::vector<GoapGoal> standard_goals();
std::vector<GoapAction> standard_actions();

/// The state that an elite's plan wants it in; no name at all while it has no plan.
Name follow_plan(const FighterContext& context);

/// Its state has ended by itself. If an action was waiting on that, the action has failed.
void abandon_action(const FighterContext& context);

}  // namespace lockstep::alife
