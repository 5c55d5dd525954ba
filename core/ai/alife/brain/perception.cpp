#include "core/ai/alife/brain/perception.h"

#include "core/ai/alife/squads.h"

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

ViewCone cone_of(const FighterContext& context) {
  return {context.tuning().senses.sight, context.tuning().senses.sight_angle};
}

void set_enemy(const FighterContext& context, const Sighting& sighting) {
  context.self.enemy = sighting;
  context.self.suspicion.place = sighting.place;
}

/// Scans for enemies. The nearest becomes its enemy, unless it already has one in sight.
void look_around(const FighterContext& context) {
  Fighter& self = context.self;
  const Sim& sim = context.sim();
  InlineVector<Sighting, 16> seen;
  const auto look_at = [&](const Character& other) {
    if (!other.is_dead() && seen.size() < decltype(seen)::max_size() &&
        is_hostile(context, other.id) && sees(sim, context.body, other, cone_of(context))) {
      seen.push_back(sighting_of(sim, other.id));
    }
  };
  sim.on_foot_near(bounds_around(context.here(), cone_of(context).range), look_at);
  for (const PlayerBody& player : context.shared.players) {
    if (const Character* driver = sim.character(player.body); driver && driver->is_seated()) {
      look_at(*driver);
    }
  }
  if (seen.empty()) {
    return;
  }
  std::ranges::sort(seen, {}, [&](const Sighting& each) {
    return std::pair{length_squared(each.place.at - context.here()), each.who};
  });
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

void track_enemy(const FighterContext& context, bool awake) {
  Fighter& self = context.self;
  self.sees_enemy = false;
  if (!self.enemy) {
    return;
  }
  const bool stale = context.now() - self.enemy->when >= to_ticks(context.tuning().senses.stale);
  const Character* enemy = context.sim().character(self.enemy->who);
  const bool gone = enemy == nullptr || enemy->is_dead();
  if (stale) {
    context.report("intel_stale", {});
  } else if (gone) {
    self.shot_at.reset();  // the danger ends with the enemy
  }
  if (stale || gone) {
    self.enemy.reset();
    self.foes.clear();
  } else if (awake && sees(context.sim(), context.body, *enemy, cone_of(context))) {
    self.sees_enemy = true;
    set_enemy(context, sighting_of(context.sim(), enemy->id));
    share_target(context, *self.enemy);
  }
}

/// Makes whoever hurts it on purpose its enemy, hostile or not, unless they are of its own faction.
void react_to_hits(const FighterContext& context) {
  Fighter& self = context.self;
  const SimEvent* hit = last_hit_on(context.sim(), context.body);
  if (hit == nullptr) {
    return;
  }
  self.shot_at = context.now();
  const Character* attacker = context.sim().character(hit->other);
  if (attacker != nullptr && !attacker->is_dead() && !attacker->is_indoors() && !self.sees_enemy &&
      hit->cause != Cause::car && faction_of(context.shared, attacker->id) != self.is.faction) {
    set_enemy(context, sighting_of(context.sim(), attacker->id));
    share_target(context, *self.enemy);
  }
}

void listen(const FighterContext& context) {
  const SensesTuning& tuning = context.tuning().senses;
  Suspicion& suspicion = context.self.suspicion;
  const auto is_strange = [&](const Sound& sound) {
    return sound.kind == SoundKind::clatter || is_hostile(context, sound.maker);
  };
  const Sound* bang =
      last_heard(context.sim(), context.body, tuning.shots, &Sound::is_shot_or_blast);
  const Sound* heard =
      bang ? bang : last_heard(context.sim(), context.body, tuning.hearing, is_strange);
  if (heard == nullptr) {
    suspicion.level = max(suspicion.level - tuning.decay * tick_seconds, 0.0F);
    return;
  }
  suspicion.level = min(suspicion.level + (bang ? tuning.gunfire : tuning.noise), 1.0F);
  if (!context.self.enemy) {
    suspicion.place = {heard->position, heard->y};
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
  track_enemy(context, awake);
  const auto period = static_cast<Tick>(context.tuning().senses.look_every);
  if (awake && ((context.now() + index_of(self.id)) % period == 0 || (had_enemy && !self.enemy))) {
    look_around(context);
  }
  react_to_hits(context);
  listen(context);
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
