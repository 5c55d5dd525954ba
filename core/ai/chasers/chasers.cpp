#include "core/ai/chasers/chasers.h"

#include "core/ai/chasers/drop.h"
#include "core/ai/toolkit/profile_overrides.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

/// Sets its traits, and hands it those of its profile's weapons that are not among `carried`.
void fit_out(const Chaser& mind, const ChaserProfile& profile, CommandQueue& commands,
             std::optional<std::uint16_t> rounds = {}, const Inventory& carried = {}) {
  commands.push(
      SetTraits{mind.id, profile.health, to_ticks(profile.down), profile.falls_on_any_hit});
  const auto give = [&](Item item) {
    if (std::ranges::find(carried, item, &ItemStack::item) == carried.end()) {
      commands.push(Give{mind.id, item, rounds.value_or(Give::full_stack)});
    }
  };
  if (profile.fires) {
    give(mind.weapon);
  }
  if (profile.shoots_from_car && !(profile.fires && mind.weapon == Item::pistol)) {
    give(Item::pistol);
  }
}

std::optional<Routine> rounds_of(const SpawnChaser& order, const Placement& place) {
  Routine rounds{place, order.route, read_schedule(order.schedule, order.hours, {})};
  return rounds.patrol.empty() && rounds.schedule.empty() ? std::nullopt
                                                          : std::optional(std::move(rounds));
}

}  // namespace

Chasers::Chasers(const NavContext& nav, const GameClock& clock, const ChaseTuning& tuning,
                 const ChaserPresets& presets, const RoutineTuning& rounds, std::uint64_t seed)
    : nav_(nav), clock_(clock), tuning_(tuning), rounds_(rounds), presets_(presets), seed_(seed) {}

ChaserProfile Chasers::profile_of(const SentChaser& chaser) const {
  ChaserProfile profile = with_overrides(presets_[chaser.preset], chaser.tweaks);
  profile.goes_home.value = profile.goes_home && !chaser.rounds;
  return profile;
}

std::optional<Placement> Chasers::place_for(const SpawnChaser& order, EntityId target,
                                            const CommandQueue& queued) const {
  if (order.at) {
    return Placement{*order.at, order.y, from_degrees(order.heading)};
  }
  const Pose there = *nav_.sim.pose_of(target);
  return order.vehicle
             ? drop_in_a_car(nav_.sim, there, tuning_.spawn_car_behind, *order.vehicle, queued)
             : drop_on_foot(nav_.sim, there, tuning_.spawn_behind);
}

Name Chasers::execute(const SpawnChaser& order, const TickContext& context) {
  const Sim& sim = nav_.sim;
  const EntityId target = context.body_of(order.player);
  if (!order.at && target == EntityId::none) {
    return "no_such_player";
  }
  const std::optional<Placement> place = place_for(order, target, context.commands);
  if (!place || all().size() >= most_chasers) {
    return place ? "too_many_chasers" : "no_room";
  }
  const Refusal refusal = order.vehicle ? sim.check(*order.vehicle, *place, {})
                                        : sim.check(Species::person, place->feet());
  if (refusal != Refusal::none) {
    return label_of(refusal);
  }
  const std::optional<Routine> rounds = rounds_of(order, *place);
  if (const Name why = rounds ? validate_routine(*rounds, {}, sim) : Name{}; why != Name{}) {
    return why;
  }
  if (!state) {
    state = ChasersState{Random::stream(seed_, "chasers")};
  }
  const ChaserProfile profile = with_overrides(presets_[order.profile], order.tune);
  const EntityId car =
      order.vehicle ? context.commands.spawn(*order.vehicle, *place, false).id : EntityId{};
  const std::int32_t crew =
      order.vehicle ? std::min(profile.crew.value, sim.spec(*order.vehicle).seats.value) : 1;
  for (std::int32_t member = 0; member < crew; ++member) {
    const Chaser mind{.id = context.commands.spawn(SpawnCharacter{.place = *place, .vehicle = car}),
                      .weapon = order.weapon.value_or(preset_weapon(order.profile)),
                      .home = *place,
                      .assigned = target,
                      .side = state->sent++ % 2 == 0 ? 1.0F : -1.0F};
    fit_out(mind, profile, context.commands, order.rounds);
    context.commands.push(SetHealth{mind.id});
    state->chasers.push_back({mind.id, order.profile, order.tune, mind, rounds});
  }
  report_clamped_overrides(presets_[order.profile], order.tune, state->chasers.back().id,
                           context.ai_events);
  return {};
}

Name Chasers::execute(const TuneChasers& order, const TickContext& context) {
  for (SentChaser& each : all()) {
    if (order.profile.value_or(each.preset) == each.preset) {
      merge_overrides(each.tweaks, order.tune);
      const Character* body = nav_.sim.character(each.id);  // none if it was sent this tick
      fit_out(each.mind, profile_of(each), context.commands, {},
              body != nullptr ? body->pockets : Inventory{});
    }
  }
  report_clamped_overrides(presets_[order.profile.value_or(ChaserPreset::pursuit)], order.tune, {},
                           context.ai_events);
  return {};
}

Name Chasers::execute(const ClearChasers& order, const TickContext& context) {
  const Sim& sim = nav_.sim;
  std::vector<EntityId> cars;
  for (const SentChaser& each : all()) {
    if (order.profile.value_or(each.preset) == each.preset) {
      context.commands.push(Despawn{each.id});
      if (const Character* body = sim.character(each.id); body != nullptr && body->is_driving()) {
        cars.push_back(body->vehicle);
      }
    }
  }
  for (const EntityId car : cars) {
    if (std::ranges::all_of(occupants_of(sim, *sim.vehicle(car)),
                            [&](EntityId each) { return describe(each).has_value(); })) {
      context.commands.push(Despawn{car});
    }
  }
  return {};
}

void Chasers::decide(const TickContext& context) {
  const Sim& sim = nav_.sim;
  fellows_.clear();
  for (const SentChaser& each : all()) {
    fellows_.push_back(each.id);
  }
  for (SentChaser& each : all()) {
    const Character* body = sim.character(each.id);
    if (body != nullptr && each.rounds) {
      update_schedule(*each.rounds, *body, each.mind.mode.is(ChaserMode::idle),
                      clock_.minute_of_day(sim.tick()), sim, context.commands);
    }
    if (body == nullptr || body->is_indoors() || body->condition == Condition::asleep) {
      continue;
    }
    if (body->is_dead()) {
      see_to_the_dead(each, *body, context.commands);
    } else {
      context.inputs.push_back({each.id, run(each, *body, context.players)});
    }
  }
}

Input Chasers::run(SentChaser& chaser, const Character& body, std::span<const PlayerBody> players) {
  const Sim& sim = nav_.sim;
  Chaser& mind = chaser.mind;
  prey_.clear();
  for (const PlayerBody& player : players) {
    if (mind.assigned == player.body || sim.character(mind.assigned) == nullptr) {
      prey_.push_back(player.body);
    }
  }
  const ChaserProfile profile = profile_of(chaser);
  const ChaseScene scene{nav_,  tuning_,  profile,      body, *sim.pose_of(body.id),
                         prey_, fellows_, state->random};
  Input input = think(mind, scene);
  if (chaser.rounds && mind.mode.is(ChaserMode::idle) && body.is_up()) {
    if (body.foot) {
      return follow_routine(*chaser.rounds, mind.walk, body, rounds_, nav_);
    }
    if (within(scene.pose.velocity, {}, sim.tuning().seats.crawl)) {
      input.action = Action::get_out;
    }
  }
  return input;
}

void Chasers::see_to_the_dead(SentChaser& chaser, const Character& body,
                              CommandQueue& commands) const {
  const ChaserProfile profile = profile_of(chaser);
  const Tick dead_for = body.dead_for(nav_.sim.tick());
  if (!profile.respawns) {
    if (dead_for >= to_ticks(tuning_.corpse)) {
      commands.push(Despawn{chaser.id});
    }
    return;
  }
  Chaser& mind = chaser.mind;
  if (const auto place = dead_for >= to_ticks(tuning_.respawn)
                             ? free_placement_near(nav_.sim, mind.home)
                             : std::nullopt) {
    mind = {mind.id, mind.weapon, mind.home, mind.assigned, mind.side};
    commands.push(Place{mind.id, *place});
    commands.push(SetHealth{mind.id});
    fit_out(mind, profile, commands);
  }
}

void Chasers::settle() {
  if (state) {
    std::erase_if(state->chasers,
                  [&](const SentChaser& each) { return nav_.sim.character(each.id) == nullptr; });
    for (SentChaser& each : state->chasers) {
      forget_the_gone(each.mind, nav_.sim);
    }
  }
}

void Chasers::check_restored() const {
  const auto is_valid = [](const SentChaser& each) {
    return each.mind.id == each.id && (!each.rounds || each.rounds->is_valid());
  };
  if (state && !are_valid(state->chasers, nav_.sim, is_valid)) {
    throw Error("the snapshot's chasers do not fit its characters or their schedules");
  }
}

std::optional<EntityLabel> Chasers::describe(EntityId body) const {
  const std::span<const SentChaser> chasers = all();
  const SentChaser* found = find_by_id(chasers, body);
  return found != nullptr ? std::optional(EntityLabel{"chaser", label_of(found->preset),
                                                      label_of(found->mind.mode.current)})
                          : std::nullopt;
}

void Chasers::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!all().empty()) {
    hud_counters.push_back({"chasers", {}, static_cast<double>(all().size())});
  }
  for (const SentChaser& each : all()) {
    const Character& body = *nav_.sim.character(each.id);
    if (each.rounds && each.rounds->hour) {
      hud_counters.push_back({"hour", each.id, *each.rounds->hour + 1.0});
    }
    if (const ChaserProfile profile = profile_of(each);
        !profile.tracks && body.is_up() && (body.foot || body.is_driving())) {
      hud_counters.push_back({"sight", body.observed_id(), profile.sight});
      hud_counters.push_back({"sight_angle", body.observed_id(), profile.cone});
    }
  }
}

}  // namespace lockstep
