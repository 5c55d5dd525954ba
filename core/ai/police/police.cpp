#include "core/ai/police/police.h"

#include "core/ai/police/crimes.h"
#include "core/ai/police/dispatch.h"
#include "core/ai/police/drone.h"
#include "core/ai/police/officer.h"
#include "core/ai/police/roadblocks.h"
#include "core/ai/police/spike_strips.h"
#include "core/ai/police/wanted.h"

namespace lockstep::police {

void PoliceDirector::check_setup(const Setup& setup) {
  check_range(setup.max_stars, 1.0, highest_stars, "max_stars");
}

void PoliceDirector::check_in_setup(const SetWanted& command, const Setup& setup,
                                    const std::string& path) {
  // GCOVR_EXCL_START: refuses a bad scenario
  if (command.stars > setup.max_stars) {
    throw FieldError(path + ".stars", "this scenario allows " + std::to_string(setup.max_stars) +
                                          " stars at most: raise 'max_stars'");
  }
  // GCOVR_EXCL_STOP
}

PoliceDirector::PoliceDirector(const DirectorServices& services, const Setup& setup,
                               const Tuning& tuning, const chasers::Tuning& chaser_tuning)
    : services_(services),
      nav_(services.nav),
      tuning_(tuning),
      chaser_tuning_(chaser_tuning),
      max_stars_(setup.max_stars) {
  for (const SafeZone& zone : nav_.sim.world().level.safe_zones) {
    safe_zones_.push_back({zone.at, zone.radius});
  }
  if (setup.police) {
    state = PoliceState{Random::stream(services.seed, "police")};
  }
}

PoliceContext PoliceDirector::make_context(const TickContext& tick) {
  const Sim& sim = nav_.sim;
  std::erase_if(state->suspects, [&](const Suspect& each) {
    return std::ranges::find(tick.players, each.id, &PlayerBody::body) == tick.players.end();
  });
  for (const PlayerBody& player : tick.players) {
    if (std::ranges::find(state->suspects, player.body, &Suspect::id) == state->suspects.end()) {
      state->suspects.push_back({player.body});
    }
  }
  officer_ids_.clear();
  for (const Officer& each : state->officers) {
    officer_ids_.push_back(each.id);
  }
  for (const StripUnit& each : state->strips) {
    officer_ids_.push_back(each.officer);
  }
  for (const std::uint32_t index : sim.on_foot_indices()) {
    if (const EntityId id = sim.state().characters[index].id;
        services_.status_of(id) == CivilStatus::foot_officer) {
      officer_ids_.push_back(id);
    }
  }
  std::ranges::sort(officer_ids_);
  return {*state,       nav_,        tuning_,   chaser_tuning_, tick, services_.status_of,
          officer_ids_, safe_zones_, max_stars_};
}

Name PoliceDirector::execute(const SetWanted& command, const TickContext& tick) {
  if (!state) {
    return "the_police_are_off";
  }
  if (command.stars > max_stars_) {
    return "above_max_stars";
  }
  const PoliceContext context = make_context(tick);
  Suspect* suspect = context.suspect(tick.body_of(command.player));
  if (suspect == nullptr) {
    return "no_such_player";
  }
  set_stars(*suspect, command.stars, context);
  return {};
}

void PoliceDirector::on_reset() {
  if (state) {
    state = PoliceState{state->random};
  }
}

void PoliceDirector::decide(const TickContext& tick) {
  if (!state) {
    return;
  }
  const PoliceContext context = make_context(tick);
  count_crimes(context);
  for (Suspect& each : state->suspects) {
    update_suspect(each, context);
  }
  dispatch(context);
  update_roadblocks(context);
  update_spike_strips(context);
  update_drones(context);
  for (Officer& each : state->officers) {
    const Character* body = nav_.sim.character(each.id);
    if (body != nullptr && !body->is_indoors() && !body->is_dead() &&
        body->condition != Condition::asleep) {
      tick.inputs.push_back({each.id, think(each, *body, context)});
    }
  }
}

// GCOVR_EXCL_START: refuses a damaged snapshot
void PoliceDirector::check_restored() {
  if (!state) {
    return;
  }
  const auto exists = [&](const auto& each) { return nav_.sim.character(each.id) != nullptr; };
  const auto flies = [&](const Drone& each) {
    return find_by_id(nav_.sim.state().pieces, each.id) != nullptr;
  };
  const bool numbers_rise = std::ranges::adjacent_find(state->units, std::ranges::greater_equal{},
                                                       &PoliceUnit::number) == state->units.end();
  if (!std::ranges::all_of(state->suspects, exists) || !are_valid(state->officers, nav_.sim) ||
      !std::ranges::all_of(state->drones, flies) || !numbers_rise ||
      std::ranges::any_of(state->suspects,
                          [](const Suspect& each) { return each.stars > highest_stars; })) {
    throw Error("the snapshot's police do not fit its characters");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> PoliceDirector::describe(EntityId body) const {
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

void PoliceDirector::add_counters(std::vector<HudCounter>& counters) const {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  for (const Suspect& each : state->suspects) {
    const EntityId owner = sim.character(each.id)->observed_id();
    counters.push_back({"stars", owner, static_cast<double>(each.stars)});
    counters.push_back({"heat", owner, static_cast<double>(each.heat)});
    if (each.stars > 0 && each.seen_at && *each.seen_at + 1 == sim.tick()) {
      counters.push_back({"seen", owner, 1.0});
    }
    if (each.arrests > 0) {
      counters.push_back({"arrests", owner, static_cast<double>(each.arrests)});
      counters.push_back({"fine", owner, static_cast<double>(each.fine)});
    }
  }
  for (const PoliceUnit& each : state->units) {
    if (!each.gave_up && each.car != EntityId::none) {
      counters.push_back({"light_bar", each.car, 1.0});
    }
  }
  for (const StripUnit& each : state->strips) {
    counters.push_back({"light_bar", each.car, 1.0});
  }
}

void PoliceDirector::add_names(ObservedNames& names, const Setup& /*setup*/) {
  names.events.add(
      {"arrest", "crime", "dispatch", "drone", "pickup", "roadblock", "stars", "throw"});
  names.details.add({"above_max_stars", "no_such_player", "stood_still", "the_police_are_off"});
  names.details.add_enums<Cause, Crime>();
  names.kinds.add({"police"});
  names.roles.add({"officer", "strip_officer"});
  names.modes.add({"idle", "post"});
  names.modes.add_enums<chasers::ChaserMode, Duty>();
  names.counters.add({"arrests", "fine", "heat", "light_bar", "seen", "stars"});
}

}  // namespace lockstep::police
