#include "core/ai/bots/tag.h"

#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::bots {
namespace {

void collect_lanterns(TagRound& round, const Character& player, const TagTuning& tuning,
                      const Sim& sim, const TickContext& tick) {
  std::erase_if(round.lanterns, [&](EntityId id) {
    const Prop* lantern = find_by_id(sim.state().pieces, id);
    if (lantern == nullptr ||
        distance(player.foot->feet(), {lantern->position, lantern->y}) > tuning.pick_up) {
      return false;
    }
    tick.commands.push(Despawn{id});
    tick.ai_events.push_back({"lantern", player.id, id});
    return true;
  });
}

/// Returns the first hunting bot that touches the player, or null.
Bot* tagger_of(const Character& player, std::span<Bot> bots, const TagTuning& tuning,
               const Sim& sim) {
  const auto found = std::ranges::find_if(bots, [&](const Bot& bot) {
    const Character* body = sim.character(bot.id);
    return bot.mind.is_hunting() && body != nullptr && body->foot && body->is_up() &&
           distance(body->foot->feet(), player.foot->feet()) <
               sim.disc_of(*body).radius + sim.disc_of(player).radius + tuning.reach;
  });
  return found != bots.end() ? &*found : nullptr;
}

}  // namespace

void begin_round(TagRound& round, const TagSetup& setup, const TagTuning& tuning, const Sim& sim,
                 const TickContext& tick) {
  for (const EntityId left : round.lanterns) {
    tick.commands.push(Despawn{left});
  }
  round = {sim.tick() + to_ticks(tuning.countdown), setup.lives, {}, 0, round.best};
  for (const Vec2 place : setup.lanterns) {
    const LevelProp cone{PropKind::cone, place, sim.world().surface_at(place, level_extent, 0.0F)};
    round.lanterns.push_back(tick.commands.spawn(SpawnProp{.prop = cone}));
  }
}

void move_players_to_start(const Sim& sim, const TickContext& tick) {
  const std::vector<Placement> starts = spawn_points_of(sim, SpawnRole::player);
  for (std::size_t index = 0; !starts.empty() && index < tick.players.size(); ++index) {
    tick.commands.push(Place{tick.players[index].body, starts[index % starts.size()]});
  }
}

void update_round(TagRound& round, std::span<Bot> bots, const TagTuning& tuning, const Sim& sim,
                  const TickContext& tick) {
  const Tick now = sim.tick();
  for (const PlayerBody& each : tick.players) {
    const Character& player = *sim.character(each.body);
    if (round.is_over() || !player.foot || player.is_dead()) {
      continue;
    }
    collect_lanterns(round, player, tuning, sim, tick);
    const Tick took = now - round.begins;
    if (round.lanterns.empty()) {
      round.best = std::min(round.best.value_or(took), took);
      tick.ai_events.push_back({"round_won", player.id, {}, static_cast<float>(to_seconds(took))});
    } else if (Bot* bot = tagger_of(player, bots, tuning, sim)) {
      bot->backs_off_until = now + to_ticks(tuning.back_off);
      if (now >= round.safe_until) {
        round.safe_until = now + to_ticks(tuning.grace);
        tick.ai_events.push_back({"tagged", player.id, bot->id, static_cast<float>(--round.lives)});
      }
    }
    if (round.lives == 0) {
      tick.ai_events.push_back({"round_lost", player.id, {}, static_cast<float>(to_seconds(took))});
    }
  }
}

void add_round_counters(const TagRound& round, Tick now, std::vector<HudCounter>& counters) {
  counters.push_back({"lives", {}, static_cast<double>(round.lives)});
  counters.push_back({"lanterns", {}, static_cast<double>(round.lanterns.size())});
  if (now < round.begins) {
    counters.push_back({"countdown", {}, std::ceil(to_seconds(round.begins - now))});
  } else {
    counters.push_back({"round_time", {}, std::floor(to_seconds(now - round.begins))});
  }
  if (round.best) {
    counters.push_back({"best_time", {}, to_seconds(*round.best)});
  }
  for (const EntityId lantern : round.lanterns) {
    counters.push_back({"lantern", lantern, 1.0});
  }
}

}  // namespace lockstep::bots
