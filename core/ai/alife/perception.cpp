#include "core/ai/alife/perception.h"

#include "core/ai/alife/squads.h"

namespace lockstep {
namespace {

std::optional<std::uint8_t> faction_of(const Battlefield& field, EntityId id) {
  if (const Fighter* fighter = find_by_id(field.state.fighters, id)) {
    return fighter->is.faction;
  }
  return std::ranges::count(field.players, id, &PlayerBody::body) > 0
             ? std::optional(Factions::players)
             : std::nullopt;
}

bool is_hostile(const Mind& mind, EntityId id) {
  const std::optional<std::uint8_t> faction = faction_of(mind.field, id);
  return faction && id != mind.self.id &&
         mind.field.factions.are_hostile(mind.self.is.faction, *faction);
}

ViewCone cone_of(const Mind& mind) {
  return {mind.tuning().senses.sight, mind.tuning().senses.sight_angle};
}

void note_enemy(const Mind& mind, const Sighting& sighting) {
  mind.self.enemy = sighting;
  mind.self.suspicion.place = sighting.place;
}

/// It goes for the nearest, unless it has its enemy in sight.
void look_around(const Mind& mind) {
  Fighter& self = mind.self;
  const Sim& sim = mind.sim();
  InlineVector<Sighting, 16> seen;
  const auto look_at = [&](const Character& other) {
    if (!other.is_dead() && seen.size() < decltype(seen)::max_size() &&
        is_hostile(mind, other.id) && sees(sim, mind.body, other, cone_of(mind))) {
      seen.push_back(sighting_of(sim, other.id));
    }
  };
  sim.on_foot_near(bounds_around(mind.here(), cone_of(mind).range), look_at);
  for (const PlayerBody& player : mind.field.players) {
    if (const Character* driver = sim.character(player.body); driver && driver->is_seated()) {
      look_at(*driver);
    }
  }
  if (seen.empty()) {
    return;
  }
  std::ranges::sort(seen, {}, [&](const Sighting& each) {
    return std::pair{length_squared(each.place.at - mind.here()), each.who};
  });
  self.foes.clear();
  for (const Sighting& each : seen) {
    share_target(mind, each);
    if (self.foes.size() < decltype(self.foes)::max_size()) {
      self.foes.push_back(each.place.at);
    }
  }
  if (!std::exchange(self.sees_enemy, true)) {
    note_enemy(mind, seen[0]);
  }
}

void keep_track(const Mind& mind, bool awake) {
  Fighter& self = mind.self;
  self.sees_enemy = false;
  if (!self.enemy) {
    return;
  }
  const bool stale = mind.now() - self.enemy->when >= to_ticks(mind.tuning().senses.stale);
  const Character* enemy = mind.sim().character(self.enemy->who);
  const bool gone = enemy == nullptr || enemy->is_dead();
  if (stale) {
    mind.report("intel_stale", {});
  } else if (gone) {
    self.shot_at.reset();  // the danger ends with the enemy
  }
  if (stale || gone) {
    self.enemy.reset();
    self.foes.clear();
  } else if (awake && sees(mind.sim(), mind.body, *enemy, cone_of(mind))) {
    self.sees_enemy = true;
    note_enemy(mind, sighting_of(mind.sim(), enemy->id));
    share_target(mind, *self.enemy);
  }
}

/// Whoever hurts it on purpose is its enemy, whatever the factions say, but for its own.
void feel_hits(const Mind& mind) {
  Fighter& self = mind.self;
  const SimEvent* hit = last_hit_on(mind.sim(), mind.body);
  if (hit == nullptr) {
    return;
  }
  self.shot_at = mind.now();
  const Character* attacker = mind.sim().character(hit->other);
  if (attacker != nullptr && !attacker->is_dead() && !attacker->is_indoors() && !self.sees_enemy &&
      hit->cause != Cause::car && faction_of(mind.field, attacker->id) != self.is.faction) {
    note_enemy(mind, sighting_of(mind.sim(), attacker->id));
    share_target(mind, *self.enemy);
  }
}

void listen(const Mind& mind) {
  const SensesTuning& tuning = mind.tuning().senses;
  Suspicion& suspicion = mind.self.suspicion;
  const auto is_strange = [&](const Sound& sound) {
    return sound.kind == SoundKind::clatter || is_hostile(mind, sound.maker);
  };
  const Sound* bang = last_heard(mind.sim(), mind.body, tuning.shots, &Sound::is_shot_or_blast);
  const Sound* heard = bang ? bang : last_heard(mind.sim(), mind.body, tuning.hearing, is_strange);
  if (heard == nullptr) {
    suspicion.level = max(suspicion.level - tuning.decay * tick_seconds, 0.0F);
    return;
  }
  suspicion.level = min(suspicion.level + (bang ? tuning.gunfire : tuning.noise), 1.0F);
  if (!mind.self.enemy) {
    suspicion.place = {heard->position, heard->y};
  }
  for (const SimEvent& event : mind.sim().state().events) {
    if (event.type == SimEventType::shot && within(event.end, mind.here(), tuning.near_miss) &&
        faction_of(mind.field, event.subject) != mind.self.is.faction) {
      mind.self.shot_at = mind.now();
    }
  }
}

}  // namespace

void perceive(const Mind& mind) {
  Fighter& self = mind.self;
  const bool awake = self.state != Name{"sleep"};
  const bool had_enemy = self.enemy.has_value();
  keep_track(mind, awake);
  const auto period = static_cast<Tick>(mind.tuning().senses.look_every);
  if (awake && ((mind.now() + index_of(self.id)) % period == 0 || (had_enemy && !self.enemy))) {
    look_around(mind);
  }
  feel_hits(mind);
  listen(mind);
  if (const Sighting* shared = self.sees_enemy ? nullptr : shared_target(mind)) {
    note_enemy(mind, *shared);
  }
}

const Grenade* grenade_near(const Mind& mind) {
  const float reach = mind.sim().spec(Item::grenade).reach + mind.tuning().combat.blast_margin;
  const std::vector<Grenade>& grenades = mind.sim().state().grenades;
  const auto found = std::ranges::find_if(grenades, [&](const Grenade& each) {
    return each.climb == 0.0F && within(each.place.at, mind.here(), reach);
  });
  return found != grenades.end() ? &*found : nullptr;
}

Point3 threat_of(const Mind& mind) {
  return mind.self.enemy ? mind.self.enemy->place : mind.self.suspicion.place;
}

bool is_enemy_wounded(const Mind& mind) {
  const Character* enemy = mind.self.enemy ? mind.sim().character(mind.self.enemy->who) : nullptr;
  return enemy != nullptr &&
         enemy->health <= mind.tuning().combat.wounded * mind.sim().max_health_of(*enemy);
}

}  // namespace lockstep
