#include "core/ai/bots/bots.h"

#include "core/ai/toolkit/profile_overrides.h"

namespace lockstep::bots {

void BotDirector::check_setup(const Setup& setup) {
  if (setup.seats) {
    setup.seats->check("seats");
  }
  if (setup.tag) {
    setup.tag->check("tag");
  }
}

BotDirector::BotDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning)
    : nav_(services.nav),
      clock_(services.clock),
      seats_(setup.seats),
      tag_(setup.tag),
      tuning_(tuning),
      shared_tuning_(services.tuning),
      seed_(services.seed) {
  check_seats();
  if (seats_ || tag_) {
    ensure_state();
  }
}

BotsState& BotDirector::ensure_state() {
  return state ? *state : state.emplace(BotsState{Random::stream(seed_, "bots")});
}

BotProfile BotDirector::profile_of(const Bot& bot) const {
  return with_overrides(bot_profile(bot.role, bot.difficulty, tuning_.bots), bot.tweaks);
}

void BotDirector::decide(const TickContext& tick) {
  if (!state) {
    return;
  }
  gather_stimuli(tick);
  if (tag_) {
    play_tag(tick);
  }
  for (Bot& each : state->bots) {
    run(each, tick);
  }
  if (seats_) {
    fill_seats(tick);
  }
}

void BotDirector::gather_stimuli(const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const std::vector<Bot>& bots = state->bots;
  const bool has_teams =
      std::ranges::any_of(bots, [&](const Bot& each) { return each.team != bots.front().team; });
  targets_.clear();
  const auto add = [&](EntityId id, std::optional<std::uint8_t> team) {
    if (const std::optional<Pose> pose = sim.pose_of(id); pose && !sim.character(id)->is_dead()) {
      targets_.push_back({id, pose->position, team});
    }
  };
  for (const PlayerBody& player : tick.players) {
    add(player.body, std::nullopt);
  }
  for (std::size_t index = 0; has_teams && index < bots.size(); ++index) {
    add(bots[index].id, bots[index].team);
  }
  std::ranges::sort(targets_, {}, &BotTarget::id);

  for (const Sound& sound : sim.state().sounds) {
    // Footsteps that no bot would react to must not push other noises out of the history.
    if (has_teams || !is_footfall(sound) || find_by_id(bots, sound.maker) == nullptr) {
      state->noises.sounds.push_back({sound, sim.tick()});
    }
  }
  state->noises.prune(sim.tick(), shared_tuning_.noises);
}

void BotDirector::play_tag(const TickContext& tick) {
  const Sim& sim = nav_.sim;
  std::optional<TagRound>& round = state->round;
  if (round && !round->is_over()) {
    if (sim.tick() >= round->begins) {
      update_round(*round, state->bots, tuning_.tag, sim, tick);
    }
    return;
  }
  if (round) {
    move_players_to_start(sim, tick);
    for (Bot& each : state->bots) {
      respawn(each, tick);
    }
  }
  begin_round(round ? *round : round.emplace(), *tag_, tuning_.tag, sim, tick);
  state->still_until = round->begins;
}

void BotDirector::run(Bot& bot, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const Tick now = sim.tick();
  const Character* body = sim.character(bot.id);
  if (body == nullptr) {
    return;
  }
  if (bot.rounds && !bot.disabled && !body->is_dead()) {
    const bool is_at_home = bot.rounds->there && bot.rounds->activity() == Activity::home;
    update_schedule(*bot.rounds, *body, bot.mind.mode.is(BotMode::patrol),
                    clock_.minute_of_day(now), sim, tick.commands);
    if (is_at_home && body->is_indoors()) {
      return;
    }
  }
  if (bot.disabled || !body->foot || body->is_dead()) {
    bot.mind = {};
    if (bot.disabled && body->foot) {
      tick.commands.push(SetIndoors{bot.id});
    } else if (!body->is_dead() || body->dead_for(now) >= to_ticks(tuning_.bots.respawn)) {
      respawn(bot, tick);
    }
    return;
  }
  if (!body->is_up() || now < state->still_until) {
    bot.mind.sees = EntityId::none;
    return;
  }
  if (bot.is_gunner() && !slot_with(body->pockets, bot.weapon) &&
      now >= body->fires_at + to_ticks(tuning_.bots.reload)) {
    tick.commands.push(Give{bot.id, bot.weapon});
  }
  const BotProfile profile = profile_of(bot);
  tick.inputs.push_back(
      {bot.id, think(bot, {nav_, tuning_.bots, shared_tuning_.avoid, shared_tuning_.rounds, profile,
                           *body, state->bots, targets_, state->noises, state->random})});
}

// GCOVR_EXCL_START: refuses a damaged snapshot
void BotDirector::check_restored() {
  const auto is_valid = [](const Bot& each) {
    return each.seat.value_or(0) < bot_names.size() && (!each.rounds || each.rounds->is_valid());
  };
  if (state && !are_valid(state->bots, nav_.sim, is_valid)) {
    throw Error("the snapshot's bots do not fit its characters or its seats");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> BotDirector::describe(EntityId body) const {
  const Bot* bot = state ? find_by_id(state->bots, body) : nullptr;
  if (bot == nullptr) {
    return std::nullopt;
  }
  return EntityLabel{"bot", label_of(bot->role), label_of(bot->mind.mode.current)};
}

void BotDirector::add_counters(std::vector<HudCounter>& counters) const {
  if (!state) {
    return;
  }
  double active = 0.0;
  double seeing = 0.0;
  double chasing = 0.0;
  std::size_t path = 0;
  for (const Bot& each : state->bots) {
    const Character& body = *nav_.sim.character(each.id);
    add_hour_counter(each.rounds, each.id, counters);
    if (body.foot) {
      counters.push_back({each.name, each.id, static_cast<double>(each.team)});
    }
    if (!body.foot || body.is_dead()) {
      continue;
    }
    active += 1.0;
    seeing += each.mind.sees != EntityId::none ? 1.0 : 0.0;
    chasing += each.mind.is_hunting() ? 1.0 : 0.0;
    path = body.foot->velocity != Vec2{} ? std::max(path, each.mind.walk.path.size()) : path;
    const BotProfile profile = profile_of(each);
    counters.push_back({"sight", each.id, profile.sight});
    counters.push_back({"sight_angle", each.id, profile.cone});
  }
  counters.push_back({"bots", {}, active});
  counters.push_back({"bots_seeing", {}, seeing});
  counters.push_back({"bots_chasing", {}, chasing});
  counters.push_back({"bots_path", {}, static_cast<double>(path)});
  if (state->round) {
    add_round_counters(*state->round, nav_.sim.tick(), counters);
  }
}

void BotDirector::add_names(ObservedNames& names, const Setup& setup) {
  for (const std::string_view name : bot_names) {
    names.counters.add({shown_name(name).view()});
  }
  for (const SpawnBot& each : setup.bots) {
    names.counters.add({shown_name(each.name != Name{} ? each.name.view() : bot_names[0]).view()});
  }
  names.events.add(
      {"bot_joined", "bot_left", "clamped", "lantern", "round_lost", "round_won", "tagged"});
  names.details.add({"a_goal_is_in_a_building", "no_spawn_point", "no_such_bot", "too_many_bots"});
  names.details.add_all(bot_names);
  names.details.add_all(BotOverrides::field_names);
  names.kinds.add({"bot"});
  names.roles.add_enums<BotRole>();
  names.modes.add_enums<BotMode>();
  names.counters.add(
      {"bots", "bots_chasing", "bots_path", "bots_seeing", "hour", "sight", "sight_angle"});
  names.counters.add({"best_time", "countdown", "lantern", "lanterns", "lives", "round_time"});
}

}  // namespace lockstep::bots
