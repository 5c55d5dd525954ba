#include "core/ai/bots/tag.h"

#include "core/ai/toolkit/places.h"

namespace lockstep {
namespace {

void gather(TagRound& round, const Character& player, const TagTuning& tuning, const Sim& sim,
            const Turn& turn) {
  std::erase_if(round.lanterns, [&](EntityId id) {
    const Piece* lantern = find_by_id(sim.state().pieces, id);
    if (lantern == nullptr ||
        distance(player.foot->feet(), {lantern->position, lantern->y}) > tuning.pick_up) {
      return false;
    }
    turn.commands.push(Despawn{id});
    turn.notices.push_back({"lantern", player.id, id});
    return true;
  });
}

/// The first bot that is after somebody and touches the player, or null.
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
                 const Turn& turn) {
  for (const EntityId left : round.lanterns) {
    turn.commands.push(Despawn{left});
  }
  round = {sim.tick() + to_ticks(tuning.countdown), setup.lives, {}, 0, round.best};
  for (const Vec2 place : setup.lanterns) {
    const LevelPiece cone{PieceKind::cone, place,
                          sim.world().surface_at(place, level_extent, 0.0F)};
    round.lanterns.push_back(turn.commands.spawn(SpawnPiece{.piece = cone}));
  }
}

void line_up_players(const Sim& sim, const Turn& turn) {
  const std::vector<Placement> starts = spawn_points_of(sim, SpawnRole::player);
  for (std::size_t index = 0; !starts.empty() && index < turn.players.size(); ++index) {
    turn.commands.push(Place{turn.players[index].body, starts[index % starts.size()]});
  }
}

void referee(TagRound& round, std::span<Bot> bots, const TagTuning& tuning, const Sim& sim,
             const Turn& turn) {
  const Tick now = sim.tick();
  for (const PlayerBody& each : turn.players) {
    const Character& player = *sim.character(each.body);
    if (round.is_over() || !player.foot || player.is_dead()) {
      continue;
    }
    gather(round, player, tuning, sim, turn);
    const Tick took = now - round.begins;
    if (round.lanterns.empty()) {
      round.best = std::min(round.best.value_or(took), took);
      turn.notices.push_back({"round_won", player.id, {}, static_cast<float>(to_seconds(took))});
    } else if (Bot* bot = tagger_of(player, bots, tuning, sim)) {
      bot->backs_off_until = now + to_ticks(tuning.back_off);
      if (now >= round.safe_until) {
        round.safe_until = now + to_ticks(tuning.grace);
        turn.notices.push_back({"tagged", player.id, bot->id, static_cast<float>(--round.lives)});
      }
    }
    if (round.lives == 0) {
      turn.notices.push_back({"round_lost", player.id, {}, static_cast<float>(to_seconds(took))});
    }
  }
}

void read_out_round(const TagRound& round, Tick now, std::vector<Readout>& readouts) {
  readouts.push_back({"lives", {}, static_cast<double>(round.lives)});
  readouts.push_back({"lanterns", {}, static_cast<double>(round.lanterns.size())});
  if (now < round.begins) {
    readouts.push_back({"countdown", {}, std::ceil(to_seconds(round.begins - now))});
  } else {
    readouts.push_back({"round_time", {}, std::floor(to_seconds(now - round.begins))});
  }
  if (round.best) {
    readouts.push_back({"best_time", {}, to_seconds(*round.best)});
  }
  for (const EntityId lantern : round.lanterns) {
    readouts.push_back({"lantern", lantern, 1.0});
  }
}

}  // namespace lockstep
