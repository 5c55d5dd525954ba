#include "core/ai/roles/on_foot.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/boarding.h"
#include "core/ai/toolkit/perception/senses.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::roles {
namespace {

bool is_aimed_at(const Character& body, const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  const ViewCone aim{context.tuning.aimed_within, 2.0F * context.tuning.aimed_angle * 180.0F / pi};
  return std::ranges::any_of(context.players, [&](const PlayerBody& player) {
    const Character& gunman = *sim.character(player.body);
    const Pose pointing{.position = sim.pose_of(player.body)->position,
                        .heading = player.aim.value_or(0.0F)};
    return player.aim && gunman.is_up() &&
           (is_firearm(gunman.held()) || gunman.held() == Item::dart_gun) &&
           is_in_cone(pointing, body.foot->position, aim) && has_line_of_sight(sim, gunman, body);
  });
}

/// Returns the name of what threatens a target, or an empty name.
Name threat_to(const Character& body, const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  if (last_hit_on(sim, body) != nullptr) {
    return "hit";
  }
  if (gunfire_near(sim, body.foot->position, context.tuning.gunfire)) {
    return "gunfire";
  }
  if (nearest_distance(context.guards_on_alert, body.foot->position) <=
      context.tuning.guard_on_alert) {
    return "guard_on_alert";
  }
  return is_aimed_at(body, context) ? "aimed_at" : Name{};
}

Input get_into(const Vehicle& car, Vip& self, const Character& body, const NavContext& nav) {
  const std::optional<std::uint8_t> seat = free_seat(nav.sim, car, 1);
  return seat ? walk_and_board(self.walk, body, car, *seat, {.run = true}, nav) : Input{};
}

}  // namespace

Input think(Target& self, const Character& body, const RoleContext& context) {
  if (!body.foot) {
    return {};
  }
  if (const Name threat = self.threatened ? Name{} : threat_to(body, context); threat != Name{}) {
    self.threatened = true;
    context.ai_events.push_back({.type = "threatened", .subject = self.id, .detail = threat});
  }
  if (!self.threatened) {
    return follow_routine(self.rounds, self.walk, body, context.rounds, context.nav);
  }
  self.safe = body.is_up() && within(body.foot->position, self.refuge, context.tuning.refuge);
  return walk_to(self.walk, body, {self.refuge, self.rounds.post.y}, {.run = true, .jumps = true},
                 context.nav);
}

Input think(Vip& self, const Character& body, const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  const Pose here = *sim.pose_of(body.id);
  self.leader = sim.pose_of(self.leader) ? self.leader : EntityId::none;
  for (const PlayerBody& player : context.players) {
    if (self.leader == EntityId::none &&
        distance(sim.pose_of(player.body)->feet(), here.feet()) <= context.tuning.joins) {
      self.leader = player.body;
      context.ai_events.push_back({"joined", self.id, self.leader});
    }
  }
  const Character* leader = sim.character(self.leader);
  if (body.is_seated()) {
    const bool leaves = (leader == nullptr || leader->vehicle != body.vehicle) &&
                        within(here.velocity, {}, sim.tuning().seats.crawl);
    return {.action = leaves ? Action::get_out : Action::none};
  }
  if (leader == nullptr) {
    return follow_routine(self.rounds, self.walk, body, context.rounds, context.nav);
  }
  if (leader->is_seated()) {
    return get_into(*sim.vehicle(leader->vehicle), self, body, context.nav);
  }
  return keep_up(self.walk, self.running, body, leader->id, context);
}

Input keep_up(WalkState& walk, bool& running, const Character& body, EntityId leader,
              const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  const Point3 place = nearest_point_of(leader, body.foot->position, sim);
  const float away = distance(body.foot->feet(), place);
  // Once it runs, it keeps running until it has caught up.
  running = away > context.tuning.runs_beyond || (running && away > 1.5F * context.tuning.keeps);
  if (away > context.tuning.keeps) {
    return walk_to(walk, body, place, {.run = running, .jumps = true, .ignored = leader},
                   context.nav);
  }
  return stand_toward(place.at - body.foot->position);
}

const Vehicle* vehicle_of(EntityId entity, const Sim& sim) {
  const Character* body = sim.character(entity);
  return sim.vehicle(body != nullptr ? body->vehicle : entity);
}

Point3 nearest_point_of(EntityId entity, Vec2 from, const Sim& sim) {
  const Vehicle* car = vehicle_of(entity, sim);
  return car != nullptr ? Point3{closest_point(sim.box_of(*car), from), car->y}
                        : sim.pose_of(entity)->feet();
}

}  // namespace lockstep::roles
