#include "core/ai/alife/goap/goap.h"

namespace lockstep::alife {
namespace {

constexpr std::uint32_t plan_budget = 256;  // A* expansions
constexpr unsigned depth_shift = 32;

/// The search graph of the planner. A node is a set of facts, and how many actions led to it.
struct PlanGraph {
  std::span<const GoapAction> actions;
  std::uint64_t usable = 0;  ///< a bit for each action
  FactPattern goal;
  std::uint64_t depth = 0;

  static Facts facts_at(SearchNode node) { return Facts(static_cast<std::uint32_t>(node)); }

  [[nodiscard]] bool is_goal(SearchNode node) const { return goal.is_met_by(facts_at(node)); }
  [[nodiscard]] SearchCost estimate(SearchNode node) const { return is_goal(node) ? 0 : 1; }

  /// Calls `visit(next, action)`.
  template <class Visit>
  void for_each_action(SearchNode node, Visit&& visit) const {
    const Facts before = facts_at(node);
    const std::uint64_t taken = node >> depth_shift;
    for (std::uint8_t index = 0; taken < depth && index < actions.size(); ++index) {
      const GoapAction& action = actions[index];
      if (((usable >> index) & 1U) != 0 && action.preconditions.is_met_by(before) &&
          !action.effects.is_met_by(before)) {
        visit(((taken + 1) << depth_shift) | action.effects.applied_to(before).bits(), index);
      }
    }
  }

  template <class Visit>
  void for_each_edge(SearchNode node, Visit&& visit) const {
    for_each_action(node, [&](SearchNode next, std::uint8_t index) {
      visit(next, SearchCost{actions[index].cost});
    });
  }

  [[nodiscard]] std::uint8_t cheapest_between(SearchNode from, SearchNode to) const {
    std::optional<std::uint8_t> cheapest;
    for_each_action(from, [&](SearchNode next, std::uint8_t index) {
      if (next == to && (!cheapest || actions[index].cost < actions[*cheapest].cost)) {
        cheapest = index;
      }
    });
    return *cheapest;
  }
};

void make_plan(const FighterContext& context, GoapPlan& agenda, Facts facts) {
  const Playbook& playbook = context.shared.playbook;
  const GoapTuning& tuning = context.tuning().goap;
  const GoapGoal& goal = playbook.goals[agenda.goal];
  PlanGraph graph{playbook.actions, 0, goal.desired, static_cast<std::uint64_t>(tuning.depth)};
  for (std::size_t index = 0; index < playbook.actions.size(); ++index) {
    const auto usable = playbook.actions[index].usable;
    graph.usable |= usable == nullptr || usable(context) ? std::uint64_t{1} << index : 0;
  }
  graph.usable &= ~agenda.barred;
  const SearchResult found = context.shared.astar.search(graph, facts.bits(), plan_budget);
  agenda.steps.clear();
  for (std::size_t step = 1; found.outcome == SearchOutcome::complete && step < found.path.size();
       ++step) {
    agenda.steps.push_back(graph.cheapest_between(found.path[step - 1], found.path[step]));
  }
  const bool empty = agenda.steps.empty();
  agenda.empty_plans = empty ? static_cast<std::uint8_t>(agenda.empty_plans + 1) : 0;
  agenda.due = context.now() + to_ticks(empty ? tuning.retry : tuning.replan);
  context.report("plan", goal.name, static_cast<float>(agenda.steps.size()));
  if (agenda.empty_plans == tuning.empty_plans) {
    context.report("planning_stopped", goal.name);
  }
}

/// Drops the completed actions, and returns whether the next can run. `looked_out` is never
/// observed, only assumed by plans.
bool advance_plan(GoapPlan& agenda, std::span<const GoapAction> actions, Facts facts) {
  facts.set(Fact::looked_out, true);
  while (!agenda.steps.empty() && actions[agenda.steps[0]].effects.is_met_by(facts)) {
    agenda.steps.pop_front();
  }
  return !agenda.steps.empty() && actions[agenda.steps[0]].preconditions.is_met_by(facts);
}

const GoapAction* current_action(const FighterContext& context) {
  const GoapPlan& agenda = *context.self.agenda;
  return agenda.steps.empty() ? nullptr : &context.shared.playbook.actions[agenda.steps[0]];
}

}  // namespace

Name follow_plan(const FighterContext& context) {
  const Playbook& playbook = context.shared.playbook;
  GoapPlan& agenda = *context.self.agenda;
  const GoapAction* before = current_action(context);
  const Facts facts = facts_of(context);
  std::uint8_t goal = 0;
  while (goal + 1U < playbook.goals.size() && !playbook.goals[goal].applies(context, facts)) {
    ++goal;
  }
  if (goal != agenda.goal || playbook.goals[goal].desired.is_met_by(facts)) {
    agenda = {goal};
  }
  if (!agenda.steps.empty()) {
    const bool periodic = context.now() >= agenda.due;
    agenda.barred = periodic ? 0 : agenda.barred;
    if (!advance_plan(agenda, playbook.actions, facts) ||
        last_hit_on(context.sim(), context.body) != nullptr) {
      agenda.due = context.now();
    }
  }
  if (context.now() >= agenda.due && agenda.empty_plans < context.tuning().goap.empty_plans &&
      !playbook.goals[goal].desired.is_met_by(facts)) {
    make_plan(context, agenda, facts);
  }
  const GoapAction* action = current_action(context);
  if (action == nullptr) {
    // When an action ends, so does its state.
    return before != nullptr && before->state == context.self.state ? "idle" : Name{};
  }
  if (action != before) {
    context.report("action", action->name);
  }
  return action->state;
}

void abandon_action(const FighterContext& context) {
  GoapPlan& agenda = *context.self.agenda;
  if (const GoapAction* action = current_action(context)) {
    agenda.barred |= std::uint64_t{1} << agenda.steps[0];
    agenda.steps.clear();
    agenda.due = 0;
    context.report("action_ended", action->name);
  }
}

}  // namespace lockstep::alife
