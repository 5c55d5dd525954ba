#include "core/ai/alife/brain/perception.h"

#include "core/ai/alife/squads.h"
#include "core/ai/toolkit/perception/perceiver.h"

namespace lockstep::alife {
namespace {

std::optional<std::uint8_t> faction_of(const AlifeContext& shared, EntityId id) {
  if (const Fighter* fighter = find_by_id(shared.state.fighters, id)) {
    return fighter->is.faction;
  }
  return std::ranges::count(shared.players, id, &PlayerBody::body) > 0
             ? std::optional(Factions::players)
             : std::nullopt;
}

bool is_hostile(const FighterContext& context, EntityId id) {
  const std::optional<std::uint8_t> faction = faction_of(context.shared, id);
  return faction && id != context.self.id &&
         context.shared.factions.are_hostile(context.self.is.faction, *faction);
}

SenseProfile senses_of(const FighterContext& context) {
  const SensesTuning& tuning = context.tuning().senses;
  return {.sight = {tuning.sight, tuning.sight_angle},
          .focus = {tuning.sight, tuning.sight_angle},
          .hearing = tuning.hearing,
          .gunfire = tuning.shots,
          .memory = to_ticks(tuning.stale)};
}

void set_enemy(const FighterContext& context, const Sighting& sighting) {
  context.self.enemy = sighting;
  context.self.suspicion.place = sighting.place;
}

/// Scans for enemies. The nearest becomes its enemy, unless it already has one in sight.
void look_around(const FighterContext& context, const Perceiver& senses) {
  Fighter& self = context.self;
  const auto is_foe = [&](const Character& other) {
    return !other.is_dead() && is_hostile(context, other.id);
  };
  const Sightings seen =
      senses.scan(Sightings::max_size())
          .on_foot(is_foe)
          .among(context.shared.players, &PlayerBody::body,
                 [&](const Character& player) { return player.is_seated() && is_foe(player); })
          .seen();
  if (seen.empty()) {
    return;
  }
  self.foes.clear();
  for (const Sighting& each : seen) {
    share_target(context, each);
    if (self.foes.size() < decltype(self.foes)::max_size()) {
      self.foes.push_back(each.place.at);
    }
  }
  if (!std::exchange(self.sees_enemy, true)) {
    set_enemy(context, seen[0]);
  }
}

void track_enemy(const FighterContext& context, const Perceiver& senses, bool awake) {
  Fighter& self = context.self;
  if (const std::optional<Forgotten> lost =
          senses.forget(self.enemy, [](const Character& enemy) { return !enemy.is_dead(); })) {
    self.foes.clear();
    if (lost->is_stale) {
      context.report("intel_stale", {});
    } else {
      self.shot_at.reset();  // the danger ends with the enemy
    }
  }
  const std::optional<Sighting> seen =
      self.enemy && awake ? senses.track(self.enemy->who) : std::nullopt;
  self.sees_enemy = seen.has_value();
  if (seen) {
    set_enemy(context, *seen);
    share_target(context, *seen);
  }
}

/// Makes whoever hurts it on purpose its enemy, hostile or not, unless they are of its own faction.
void react_to_hits(const FighterContext& context, const Perceiver& senses) {
  Fighter& self = context.self;
  const std::optional<FeltHit> hit = senses.feel();
  if (!hit) {
    return;
  }
  self.shot_at = context.now();
  const Character* attacker = hit->by ? context.sim().character(hit->by->who) : nullptr;
  if (attacker != nullptr && !attacker->is_dead() && !self.sees_enemy && hit->cause != Cause::car &&
      faction_of(context.shared, attacker->id) != self.is.faction) {
    set_enemy(context, *hit->by);
    share_target(context, *self.enemy);
  }
}

void listen(const FighterContext& context, const Perceiver& senses) {
  const SensesTuning& tuning = context.tuning().senses;
  Suspicion& suspicion = context.self.suspicion;
  const auto is_strange = [&](const Sound& sound) {
    return sound.kind == SoundKind::clatter || is_hostile(context, sound.maker);
  };
  const std::optional<Sighting> bang = senses.hear_gunfire();
  const std::optional<Sighting> heard = bang ? bang : senses.hear(is_strange);
  if (!heard) {
    suspicion.level = max(suspicion.level - tuning.decay * tick_seconds, 0.0F);
    return;
  }
  suspicion.level = min(suspicion.level + (bang ? tuning.gunfire : tuning.noise), 1.0F);
  if (!context.self.enemy) {
    suspicion.place = heard->place;
  }
  for (const SimEvent& event : context.sim().state().events) {
    if (event.type == SimEventType::shot && within(event.end, context.here(), tuning.near_miss) &&
        faction_of(context.shared, event.subject) != context.self.is.faction) {
      context.self.shot_at = context.now();
    }
  }
}

}  // namespace

void perceive(const FighterContext& context) {
  Fighter& self = context.self;
  const bool awake = self.state != Name{"sleep"};
  const bool had_enemy = self.enemy.has_value();
  const Perceiver senses(context.sim(), context.body, senses_of(context));
  track_enemy(context, senses, awake);
  const auto period = static_cast<Tick>(context.tuning().senses.look_every);
  if (awake && ((context.now() + index_of(self.id)) % period == 0 || (had_enemy && !self.enemy))) {
    look_around(context, senses);
  }
  react_to_hits(context, senses);
  listen(context, senses);
  if (const Sighting* shared = self.sees_enemy ? nullptr : shared_target(context)) {
    set_enemy(context, *shared);
  }
}

const Grenade* grenade_near(const FighterContext& context) {
  const float reach =
      context.sim().spec(Item::grenade).reach + context.tuning().combat.blast_margin;
  const std::vector<Grenade>& grenades = context.sim().state().grenades;
  const auto found = std::ranges::find_if(grenades, [&](const Grenade& each) {
    return each.climb == 0.0F && within(each.place.at, context.here(), reach);
  });
  return found != grenades.end() ? &*found : nullptr;
}

Point3 threat_of(const FighterContext& context) {
  return context.self.enemy ? context.self.enemy->place : context.self.suspicion.place;
}

bool is_enemy_wounded(const FighterContext& context) {
  const Character* enemy =
      context.self.enemy ? context.sim().character(context.self.enemy->who) : nullptr;
  return enemy != nullptr &&
         enemy->health <= context.tuning().combat.wounded * context.sim().max_health_of(*enemy);
}

}  // namespace lockstep::alife
