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
  // Gunfire gives an enemy away far beyond the range at which it would be noticed.
  const bool is_shot_at = context.is_under_fire() ||
                          (context.squad() && context.is_recent_danger(context.squad()->shot_at));
  const float focus = is_shot_at && !is_enemy_a_monster(context)
                          ? max(tuning.return_fire, tuning.sight)
                          : tuning.sight.value;
  return {.sight = {tuning.sight, tuning.sight_angle},
          .focus = {focus, tuning.sight_angle},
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

/// Puts it and its squad under fire, and makes the attacker its enemy unless it has one in sight.
void note_attack(const FighterContext& context, const Sighting& attacker) {
  context.self.shot_at = context.now();
  if (Squad* squad = context.squad()) {
    squad->shot_at = context.now();
  }
  if (!context.self.sees_enemy && !context.sim().character(attacker.who)->is_dead()) {
    set_enemy(context, attacker);
    share_target(context, attacker);
  }
}

/// Returns the seconds for which a hit keeps a soldier from acting.
float stagger_from(const FighterContext& context, Cause cause) {
  const CombatTuning& tuning = context.tuning().combat;
  if (cause == Cause::psi) {
    return tuning.daze;
  }
  const bool is_ambushed = cause == Cause::claws && !context.self.sees_enemy &&
                           context.now() >= context.self.staggered_until &&
                           !context.is_under_fire();
  if (is_ambushed) {
    return tuning.stagger * tuning.ambush_stagger;  // claws are slow, and need the head start
  }
  return cause == Cause::leap ? tuning.stagger.value : 0.0F;
}

/// Whoever hurts it on purpose is an attacker, hostile or not, unless they are of its own faction.
/// So is a hostile one whose shot only just misses, if it sees the flash; if not, it turns to look.
void react_to_attacks(const FighterContext& context, const Perceiver& senses) {
  Fighter& self = context.self;
  const std::optional<FeltHit> hit = senses.feel();
  if (const float stagger = hit && !self.is.breed ? stagger_from(context, hit->cause) : 0.0F;
      stagger > 0.0F) {
    self.staggered_until = std::max(self.staggered_until, context.now() + to_ticks(stagger));
    context.report("staggered", label_of(hit->cause), stagger);
  }
  const auto is_outsider = [&](EntityId id) {
    return context.sim().character(id) != nullptr &&
           faction_of(context.shared, id) != self.is.faction;
  };
  const std::optional<Sighting> shooter =
      senses.feel_near_miss(context.tuning().senses.near_miss, is_outsider);
  self.shot_at = hit || shooter ? context.now() : self.shot_at;
  if (hit && hit->by && hit->cause != Cause::car && is_outsider(hit->by->who)) {
    note_attack(context, *hit->by);
  } else if (shooter && is_hostile(context, shooter->who)) {
    const SensesTuning& tuning = context.tuning().senses;
    if (sees(context.sim(), context.body, *context.sim().character(shooter->who),
             {tuning.return_fire, tuning.sight_angle})) {
      note_attack(context, *shooter);
    } else if (!self.enemy) {
      self.suspicion = {1.0F, shooter->place};
    }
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
  react_to_attacks(context, senses);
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

bool is_enemy_a_monster(const FighterContext& context) {
  const Character* enemy =
      context.self.enemy ? context.sim().character(context.self.enemy->who) : nullptr;
  return enemy != nullptr && enemy->species == Species::monster;
}

bool is_enemy_wounded(const FighterContext& context) {
  const Character* enemy =
      context.self.enemy ? context.sim().character(context.self.enemy->who) : nullptr;
  return enemy != nullptr &&
         enemy->health <= context.tuning().combat.wounded * context.sim().max_health_of(*enemy);
}

}  // namespace lockstep::alife
