#pragma once

// Goal-oriented action planning for elites. An action is a stay in one state, so a plan is a
// sequence of states.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife {

// domain.cpp
Facts facts_of(const FighterContext& context);
std::vector<GoapGoal> standard_goals();
std::vector<GoapAction> standard_actions();

/// Advances or remakes an elite's plan. Returns the state that the plan calls for, or an empty name
/// if there is no plan.
Name follow_plan(const FighterContext& context);

/// Fails the current action, if there is one. Call it when the elite's state has ended by itself.
void abandon_action(const FighterContext& context);

}  // namespace lockstep::alife
