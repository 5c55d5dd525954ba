#include "core/ai/roles/on_foot.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/boarding.h"
#include "core/ai/toolkit/perception/senses.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

bool is_aimed_at(const Character& body, const RoleScene& scene) {
  const Sim& sim = scene.nav.sim;
  const ViewCone aim{scene.tuning.aimed_within, 2.0F * scene.tuning.aimed_angle * 180.0F / pi};
  return std::ranges::any_of(scene.players, [&](const PlayerBody& player) {
    const Character& gunman = *sim.character(player.body);
    const Pose pointing{.position = sim.pose_of(player.body)->position,
                        .heading = player.aim.value_or(0.0F)};
    return player.aim && gunman.is_up() &&
           (is_firearm(gunman.held()) || gunman.held() == Item::dart_gun) &&
           is_in_cone(pointing, body.foot->position, aim) && has_line_of_sight(sim, gunman, body);
  });
}

/// No name when nothing does.
Name what_threatens(const Character& body, const RoleScene& scene) {
  const Sim& sim = scene.nav.sim;
  if (last_hit_on(sim, body) != nullptr) {
    return "hit";
  }
  if (gunfire_near(sim, body.foot->position, scene.tuning.gunfire)) {
    return "gunfire";
  }
  if (nearest_distance(scene.guards_on_alert, body.foot->position) <= scene.tuning.guard_on_alert) {
    return "guard_on_alert";
  }
  return is_aimed_at(body, scene) ? "aimed_at" : Name{};
}

Input get_into(const Vehicle& car, Vip& self, const Character& body, const NavContext& nav) {
  const std::optional<std::uint8_t> seat = free_seat(nav.sim, car, 1);
  return seat ? walk_and_board(self.walk, body, car, *seat, {.run = true}, nav) : Input{};
}

}  // namespace

Input think(Target& self, const Character& body, const RoleScene& scene) {
  if (!body.foot) {
    return {};
  }
  if (const Name threat = self.threatened ? Name{} : what_threatens(body, scene);
      threat != Name{}) {
    self.threatened = true;
    scene.ai_events.push_back({.type = "threatened", .subject = self.id, .detail = threat});
  }
  if (!self.threatened) {
    return follow_routine(self.rounds, self.walk, body, scene.rounds, scene.nav);
  }
  self.safe = body.is_up() && within(body.foot->position, self.refuge, scene.tuning.refuge);
  return walk_to(self.walk, body, {self.refuge, self.rounds.post.y}, {.run = true, .jumps = true},
                 scene.nav);
}

Input think(Vip& self, const Character& body, const RoleScene& scene) {
  const Sim& sim = scene.nav.sim;
  const Pose here = *sim.pose_of(body.id);
  self.leader = sim.pose_of(self.leader) ? self.leader : EntityId::none;
  for (const PlayerBody& player : scene.players) {
    if (self.leader == EntityId::none &&
        distance(sim.pose_of(player.body)->feet(), here.feet()) <= scene.tuning.joins) {
      self.leader = player.body;
      scene.ai_events.push_back({"joined", self.id, self.leader});
    }
  }
  const Character* leader = sim.character(self.leader);
  if (body.is_seated()) {
    const bool leaves = (leader == nullptr || leader->vehicle != body.vehicle) &&
                        within(here.velocity, {}, sim.tuning().seats.crawl);
    return {.action = leaves ? Action::get_out : Action::none};
  }
  if (leader == nullptr) {
    return follow_routine(self.rounds, self.walk, body, scene.rounds, scene.nav);
  }
  if (leader->is_seated()) {
    return get_into(*sim.vehicle(leader->vehicle), self, body, scene.nav);
  }
  const float away = distance(here.feet(), leader->foot->feet());
  // Once it runs, it runs until it has caught up.
  self.running =
      away > scene.tuning.runs_beyond || (self.running && away > 1.5F * scene.tuning.keeps);
  if (away > scene.tuning.keeps) {
    return walk_to(self.walk, body, leader->foot->feet(),
                   {.run = self.running, .jumps = true, .ignored = leader->id}, scene.nav);
  }
  return stand_toward(leader->foot->position - here.position);
}

}  // namespace lockstep
