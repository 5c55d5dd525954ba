#pragma once

// The tables of all that fighters can do. A game adds rows to `standard_playbook()` and passes the
// result to `CityGame`. The functions are stateless: all state is in the `Fighter`.

#include <algorithm>
#include <vector>

#include "core/ai/alife/commands.h"
#include "core/ai/alife/goap/facts.h"
#include "core/sim/input.h"
#include "core/world/level/level.h"

namespace lockstep::alife {

struct FighterContext;
struct CoverTuning;

/// The result of one tick of a state.
struct StateStep {
  Input input;
  Name next{};  ///< the state to enter; empty to stay
};

/// What may interrupt a state. An enemy or a suspicion interrupts a `calm` one, and the combat
/// rules any but a `committed` one.
enum class StateKind : std::uint8_t { calm, alerted, committed };

struct FighterState {
  Name name;
  StateKind stance = StateKind::alerted;
  StateStep (*run)(const FighterContext& context) = nullptr;
};

using StateSet = std::vector<FighterState>;

/// Returns the state to enter, or an empty name if the rule does not apply.
using CombatRule = Name (*)(const FighterContext& context);

struct CoverQuery {
  Vec2 from;                      ///< the soldier
  Vec2 threat;                    ///< its enemy
  std::span<const Vec2> threats;  ///< all enemies that it saw; may be empty
  const CoverTuning& tuning;
};

struct CoverEvaluator {
  Name name;
  float (*score)(const CoverPoint& point, const CoverQuery& query) = nullptr;  ///< 0 to 1
};

struct GoapGoal {
  Name name;
  bool (*applies)(const FighterContext& context, Facts facts) = nullptr;
  FactPattern desired;
};

/// An action that stays in a state until its effects hold. It fails if the state ends first.
struct GoapAction {
  Name name;
  Name state;
  FactPattern preconditions;
  FactPattern effects;
  std::uint8_t cost = 1;                                    ///< at least 1
  bool (*usable)(const FighterContext& context) = nullptr;  ///< null for always
};

struct Playbook {
  StateSet human;
  StateSet monster;
  StateSet ability;                    ///< of a monster that has an ability
  std::vector<CombatRule> rules;       ///< the first that applies decides
  std::vector<CombatRule> interrupts;  ///< the rules that override an elite's plan
  std::vector<CoverEvaluator> evaluators;
  std::vector<GoapGoal> goals;      ///< by priority; the last always applies
  std::vector<GoapAction> actions;  ///< 64 at most

  /// Returns the states of a monster of that breed, or of a soldier if there is no breed.
  [[nodiscard]] const StateSet& states_of(std::optional<Breed> breed) const {
    return !breed ? human : *breed == Breed::mutant ? monster : ability;
  }
};

Playbook standard_playbook();

/// Returns the row of that name, or null.
template <class Rows>
auto* find_named(const Rows& rows, const Name& name) {
  const auto found = std::ranges::find_if(rows, [&](const auto& row) { return row.name == name; });
  return found != rows.end() ? &*found : nullptr;
}

}  // namespace lockstep::alife
