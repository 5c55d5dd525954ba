#include "core/ai/bots/bots.h"

#include "core/ai/toolkit/profile_overrides.h"

namespace lockstep {

Bots::Bots(const NavContext& nav, const std::optional<SeatsSetup>& seats,
           const std::optional<TagSetup>& tag, const BotTunings& tuning, std::uint64_t seed)
    : nav_(nav), seats_(seats), tag_(tag), tuning_(tuning), seed_(seed) {
  check_seats();
  if (seats_ || tag_) {
    ensure_state();
  }
}

BotsState& Bots::ensure_state() {
  return state ? *state : state.emplace(BotsState{Random::stream(seed_, "bots")});
}

BotProfile Bots::profile_of(const Bot& bot) const {
  return with_overrides(bot_profile(bot.role, bot.difficulty, tuning_.bots), bot.tweaks);
}

void Bots::decide(const TickContext& context) {
  if (!state) {
    return;
  }
  take_stock(context);
  if (tag_) {
    play_tag(context);
  }
  for (Bot& each : state->bots) {
    run(each, context);
  }
  if (seats_) {
    fill_seats(context);
  }
}

void Bots::take_stock(const TickContext& context) {
  const Sim& sim = nav_.sim;
  const std::vector<Bot>& bots = state->bots;
  const bool has_teams =
      std::ranges::any_of(bots, [&](const Bot& each) { return each.team != bots.front().team; });
  quarry_.clear();
  const auto add = [&](EntityId id, std::optional<std::uint8_t> team) {
    if (const std::optional<Pose> pose = sim.pose_of(id); pose && !sim.character(id)->is_dead()) {
      quarry_.push_back({id, pose->position, team});
    }
  };
  for (const PlayerBody& player : context.players) {
    add(player.body, std::nullopt);
  }
  for (std::size_t index = 0; has_teams && index < bots.size(); ++index) {
    add(bots[index].id, bots[index].team);
  }
  std::ranges::sort(quarry_, {}, &BotQuarry::id);

  for (const Sound& sound : sim.state().sounds) {
    // Steps that no bot would mind must not crowd the others out of the history.
    if (has_teams || !is_footfall(sound) || find_by_id(bots, sound.maker) == nullptr) {
      state->noises.sounds.push_back({sound, sim.tick()});
    }
  }
  state->noises.prune(sim.tick(), tuning_.noises);
}

void Bots::play_tag(const TickContext& context) {
  const Sim& sim = nav_.sim;
  std::optional<TagRound>& round = state->round;
  if (round && !round->is_over()) {
    if (sim.tick() >= round->begins) {
      referee(*round, state->bots, tuning_.tag, sim, context);
    }
    return;
  }
  if (round) {
    line_up_players(sim, context);
    for (Bot& each : state->bots) {
      send_home(each, context);
    }
  }
  begin_round(round ? *round : round.emplace(), *tag_, tuning_.tag, sim, context);
  state->still_until = round->begins;
}

void Bots::run(Bot& bot, const TickContext& context) {
  const Sim& sim = nav_.sim;
  const Tick now = sim.tick();
  const Character* body = sim.character(bot.id);
  if (body == nullptr) {
    return;
  }
  if (bot.disabled || !body->foot || body->is_dead()) {
    bot.mind = {};
    if (bot.disabled && body->foot) {
      context.commands.push(SetIndoors{bot.id});
    } else if (!body->is_dead() || body->dead_for(now) >= to_ticks(tuning_.bots.respawn)) {
      send_home(bot, context);
    }
    return;
  }
  if (!body->is_up() || now < state->still_until) {
    bot.mind.sees = EntityId::none;
    return;
  }
  if (bot.is_gunner() && !slot_with(body->pockets, bot.weapon) &&
      now >= body->fires_at + to_ticks(tuning_.bots.reload)) {
    context.commands.push(Give{bot.id, bot.weapon});
  }
  const BotProfile profile = profile_of(bot);
  context.inputs.push_back(
      {bot.id, think(bot, {nav_, tuning_.bots, tuning_.avoidance, profile, *body, state->bots,
                           quarry_, state->noises, state->random})});
}

void Bots::settle() {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  std::erase_if(state->bots, [&](const Bot& each) { return sim.character(each.id) == nullptr; });
  if (state->round) {
    std::erase_if(state->round->lanterns,
                  [&](EntityId id) { return find_by_id(sim.state().pieces, id) == nullptr; });
  }
}

void Bots::check_restored() const {
  const auto is_valid = [](const Bot& each) { return each.seat.value_or(0) < bot_names.size(); };
  if (state && !are_valid(state->bots, nav_.sim, is_valid)) {
    throw Error("the snapshot's bots do not fit its characters or its seats");
  }
}

std::optional<EntityLabel> Bots::describe(EntityId body) const {
  const Bot* bot = state ? find_by_id(state->bots, body) : nullptr;
  if (bot == nullptr) {
    return std::nullopt;
  }
  return EntityLabel{"bot", label_of(bot->role), label_of(bot->mind.mode.current)};
}

void Bots::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!state) {
    return;
  }
  double active = 0.0;
  double seeing = 0.0;
  double chasing = 0.0;
  std::size_t path = 0;
  for (const Bot& each : state->bots) {
    const Character& body = *nav_.sim.character(each.id);
    if (!body.foot || body.is_dead()) {
      continue;
    }
    active += 1.0;
    seeing += each.mind.sees != EntityId::none ? 1.0 : 0.0;
    chasing += each.mind.is_hunting() ? 1.0 : 0.0;
    path = body.foot->velocity != Vec2{} ? std::max(path, each.mind.walk.path.size()) : path;
    const BotProfile profile = profile_of(each);
    hud_counters.push_back({"sight", each.id, profile.sight});
    hud_counters.push_back({"sight_angle", each.id, profile.cone});
  }
  hud_counters.push_back({"bots", {}, active});
  hud_counters.push_back({"bots_seeing", {}, seeing});
  hud_counters.push_back({"bots_chasing", {}, chasing});
  hud_counters.push_back({"bots_path", {}, static_cast<double>(path)});
  if (state->round) {
    read_out_round(*state->round, nav_.sim.tick(), hud_counters);
  }
}

}  // namespace lockstep
