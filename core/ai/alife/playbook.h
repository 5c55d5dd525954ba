#pragma once

// All that fighters can do, as tables. A game adds rows to `standard_playbook()` and gives the
// result to `CityGame`. The functions keep nothing: what lasts is in the `Fighter`.

#include <algorithm>
#include <vector>

#include "core/ai/alife/commands.h"
#include "core/ai/alife/goap/facts.h"
#include "core/sim/input.h"
#include "core/world/level/level.h"

namespace lockstep::alife {

struct FighterContext;
struct CoverTuning;

/// One tick of a state.
struct StateStep {
  Input input;
  Name next{};  ///< the state to go to, or none to stay
};

/// What may cut a state short. An enemy or a suspicion rouses the `calm`. The rules apply to all
/// but the `committed`.
enum class StateKind : std::uint8_t { calm, alerted, committed };

struct FighterState {
  Name name;
  StateKind stance = StateKind::alerted;
  StateStep (*run)(const FighterContext& context) = nullptr;
};

using StateSet = std::vector<FighterState>;

/// Gives the state to be in, or no name at all when it has no say.
using CombatRule = Name (*)(const FighterContext& context);

struct CoverQuery {
  Vec2 from;                      ///< the soldier
  Vec2 threat;                    ///< its enemy
  std::span<const Vec2> threats;  ///< all that it saw, which may be none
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

/// To stay in a state until the effects hold. It fails if the state ends before that.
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
  StateSet ability;                    ///< of a monster that has one
  std::vector<CombatRule> rules;       ///< the first that speaks decides
  std::vector<CombatRule> interrupts;  ///< the same for an elite, over its plan
  std::vector<CoverEvaluator> evaluators;
  std::vector<GoapGoal> goals;      ///< by priority; the last always applies
  std::vector<GoapAction> actions;  ///< 64 at most

  /// Of a monster of that breed, or of a soldier.
  [[nodiscard]] const StateSet& states_of(std::optional<Breed> breed) const {
    return !breed ? human : *breed == Breed::mutant ? monster : ability;
  }
};

Playbook standard_playbook();

/// The row of that name, or null.
template <class Rows>
auto* find_named(const Rows& rows, const Name& name) {
  const auto found = std::ranges::find_if(rows, [&](const auto& row) { return row.name == name; });
  return found != rows.end() ? &*found : nullptr;
}

}  // namespace lockstep::alife
