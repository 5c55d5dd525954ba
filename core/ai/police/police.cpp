#include "core/ai/police/police.h"

#include "core/ai/police/crimes.h"
#include "core/ai/police/dispatch.h"
#include "core/ai/police/officer.h"
#include "core/ai/police/strips.h"
#include "core/ai/police/wanted.h"

namespace lockstep {

Police::Police(const NavContext& nav, bool on, const PoliceTunings& tuning, Describe describe,
               std::uint64_t seed)
    : nav_(nav), tuning_(tuning), describe_(std::move(describe)) {
  if (on) {
    state = PoliceState{Random::stream(seed, "police")};
  }
}

Precinct Police::convene(const TickContext& context) {
  const Sim& sim = nav_.sim;
  std::erase_if(state->suspects, [&](const Suspect& each) {
    return std::ranges::find(context.players, each.id, &PlayerBody::body) == context.players.end();
  });
  for (const PlayerBody& player : context.players) {
    if (std::ranges::find(state->suspects, player.body, &Suspect::id) == state->suspects.end()) {
      state->suspects.push_back({player.body});
    }
  }
  force_.clear();
  for (const Officer& each : state->officers) {
    force_.push_back(each.id);
  }
  for (const StripUnit& each : state->strips) {
    force_.push_back(each.officer);
  }
  for (const std::uint32_t index : sim.on_foot_indices()) {
    if (const EntityId id = sim.state().characters[index].id;
        describe_(id).role == "foot_officer") {
      force_.push_back(id);
    }
  }
  std::ranges::sort(force_);
  return {*state, nav_, tuning_, context, describe_, force_};
}

Name Police::execute(const SetWanted& order, const TickContext& context) {
  if (!state) {
    return "the_police_are_off";
  }
  const Precinct precinct = convene(context);
  Suspect* suspect = precinct.suspect(context.body_of(order.player));
  if (suspect == nullptr) {
    return "no_such_player";
  }
  set_stars(*suspect, order.stars, precinct);
  return {};
}

void Police::close_cases() {
  if (state) {
    state = PoliceState{state->random};
  }
}

void Police::decide(const TickContext& context) {
  if (!state) {
    return;
  }
  const Precinct precinct = convene(context);
  count_crimes(precinct);
  for (Suspect& each : state->suspects) {
    follow_case(each, precinct);
  }
  dispatch(precinct);
  run_strips(precinct);
  for (Officer& each : state->officers) {
    const Character* body = nav_.sim.character(each.id);
    if (body != nullptr && !body->is_indoors() && !body->is_dead() &&
        body->condition != Condition::asleep) {
      context.inputs.push_back({each.id, think(each, *body, precinct)});
    }
  }
}

void Police::settle() {
  if (state) {
    const auto is_gone = [&](const auto& each) { return nav_.sim.character(each.id) == nullptr; };
    std::erase_if(state->officers, is_gone);
    std::erase_if(state->suspects, is_gone);
    for (Officer& each : state->officers) {
      forget_the_gone(each.mind, nav_.sim);
    }
    for (PoliceUnit& each : state->units) {
      nav_.sim.forget_if_gone(each.car);
      nav_.sim.forget_if_gone(each.suspect);
    }
    for (StripUnit& each : state->strips) {
      for (EntityId* id : {&each.car, &each.officer, &each.strip, &each.suspect}) {
        nav_.sim.forget_if_gone(*id);
      }
    }
  }
}

void Police::check_restored() const {
  if (!state) {
    return;
  }
  const auto exists = [&](const auto& each) { return nav_.sim.character(each.id) != nullptr; };
  const bool numbers_rise = std::ranges::adjacent_find(state->units, std::ranges::greater_equal{},
                                                       &PoliceUnit::number) == state->units.end();
  if (!std::ranges::all_of(state->suspects, exists) || !are_valid(state->officers, nav_.sim) ||
      !numbers_rise || std::ranges::any_of(state->suspects, [](const Suspect& each) {
        return each.stars > most_stars;
      })) {
    throw Error("the snapshot's police do not fit its characters");
  }
}

std::optional<EntityLabel> Police::describe(EntityId body) const {
  if (!state) {
    return std::nullopt;
  }
  if (const Officer* officer = find_by_id(state->officers, body)) {
    return EntityLabel{"police", "officer",
                       officer->duty != Duty::none ? label_of(officer->duty)
                                                   : label_of(officer->mind.mode.current)};
  }
  const auto strip = std::ranges::find(state->strips, body, &StripUnit::officer);
  return strip != state->strips.end() ? std::optional(EntityLabel{"police", "strip_officer",
                                                                  strip->reeled ? "idle" : "post"})
                                      : std::nullopt;
}

void Police::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  for (const Suspect& each : state->suspects) {
    const EntityId owner = sim.character(each.id)->observed_id();
    hud_counters.push_back({"stars", owner, static_cast<double>(each.stars)});
    hud_counters.push_back({"heat", owner, static_cast<double>(each.heat)});
    if (each.stars > 0 && each.seen_at && *each.seen_at + 1 == sim.tick()) {
      hud_counters.push_back({"seen", owner, 1.0});
    }
    if (each.arrests > 0) {
      hud_counters.push_back({"arrests", owner, static_cast<double>(each.arrests)});
      hud_counters.push_back({"fine", owner, static_cast<double>(each.fine)});
    }
  }
  for (const PoliceUnit& each : state->units) {
    if (!each.gave_up && each.car != EntityId::none) {
      hud_counters.push_back({"light_bar", each.car, 1.0});
    }
  }
  for (const StripUnit& each : state->strips) {
    hud_counters.push_back({"light_bar", each.car, 1.0});
  }
}

}  // namespace lockstep
