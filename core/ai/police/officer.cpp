#include "core/ai/police/officer.h"

#include "core/ai/police/box_in.h"
#include "core/ai/toolkit/navigation/boarding.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::police {
namespace {

using chasers::ChaserMode;

/// Returns the share of its top speed that an officer may use. A chaser plans with its full brakes,
/// and from pursuit speed would run into a car that has stopped.
float speed_share_of(const Character& body, const Suspect& suspect, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const PoliceTuning& tuning = context.tuning.police;
  if (!body.is_driving() || length(suspect.fix.velocity) >= tuning.ram_least) {
    return 1.0F;
  }
  const Vehicle& own = *sim.vehicle(body.vehicle);
  const VehicleSpec spec = sim.spec_of(own);
  const float away = distance(own.position, suspect.fix.place.at);
  const float speed = std::sqrt(2.0F * tuning.brake_share * spec.brake * away);
  const float boost = suspect.stars >= tuning.boosts_from ? sim.physics().boost_speed.value : 1.0F;
  return min(speed / (spec.top_speed * boost), 1.0F);
}

/// Returns whether no other unit's car is nearer to `target`. Only that one rams.
bool leads_the_chase(const Officer& self, const Vehicle& target, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const float own = distance(sim.pose_of(self.id)->position, target.position);
  return std::ranges::none_of(context.state.officers, [&](const Officer& each) {
    const Character* body = sim.character(each.id);
    return each.unit != self.unit && each.duty == Duty::none && body != nullptr &&
           body->is_driving() && distance(sim.pose_of(each.id)->position, target.position) < own;
  });
}

chasers::ChaserProfile profile_for(const Officer& self, const Character& body,
                                   const Suspect& suspect, const PoliceContext& context) {
  const PoliceTuning& tuning = context.tuning.police;
  const Vehicle* car = context.sim().vehicle(context.sim().character(suspect.id)->vehicle);
  const bool can_be_rammed = car != nullptr && !car->is_wrecked() &&
                             length(car->velocity) >= tuning.ram_least &&
                             leads_the_chase(self, *car, context);
  chasers::ChaserProfile profile = context.chaser_tuning.chasers.pursuit;
  profile.sight.value = tuning.sight;
  profile.cone.value = tuning.cone;
  profile.approach.value = tuning.approach;
  profile.speed_share.value = speed_share_of(body, suspect, context);
  for (Tunable<bool>* off : {&profile.tracks, &profile.backs_off, &profile.goes_home,
                             &profile.shoots_from_car, &profile.dismounts}) {
    off->value = false;
  }
  profile.leaves_cars.value = true;
  profile.boost.value = suspect.stars >= tuning.boosts_from;
  profile.ram.value = suspect.stars >= tuning.rams_from && can_be_rammed;
  profile.pit.value = true;
  profile.fires.value = suspect.stars >= tuning.fires_from && !context.is_safe(suspect);
  if (self.duty == Duty::roadblock) {
    profile.enters_cars.value = false;
  }
  return profile;
}

/// Gives an officer the last known position, which all share. One that is idle searches there
/// again.
void share_last_fix(chasers::Chaser& mind, const Suspect& suspect, Tick now) {
  if (suspect.fix.when == now) {
    chasers::tell_of(mind, suspect.fix);
  } else if (mind.mode.is(ChaserMode::idle)) {
    mind.interest = suspect.fix.place;
    mind.last_seen.reset();
    mind.mode.enter(ChaserMode::search, now);
    mind.looking_since.reset();
  }
}

Input go_home(chasers::Chaser& mind, const Character& body, const PoliceContext& context) {
  const NavContext& nav = context.nav;
  const Point3 home = mind.home.feet();
  if (body.foot) {
    return walk_to(mind.walk, body, home, {.shunned = context.safe_zones}, nav);
  }
  const Vehicle& car = *nav.sim.vehicle(body.vehicle);
  if (car.fire) {
    return {.action = Action::get_out};
  }
  return body.is_driving() ? drive_to(mind.drive, car, {home},
                                      {.speed_share = context.tuning.police.home_share,
                                       .keep_out = context.safe_zones},
                                      nav)
                           : Input{};
}

/// Returns whether this officer is the one, of those on foot after that player, who goes to the
/// door.
bool is_first_to_the_door(const Officer& self, Vec2 door, const PoliceContext& context) {
  const Officer* first = nullptr;
  float best_so_far = context.tuning.police.box_within;
  for (const Officer& each : context.state.officers) {
    const Character* body = context.sim().character(each.id);
    if (body != nullptr && body->foot && body->is_up() &&
        each.mind.assigned == self.mind.assigned && each.duty != Duty::give_up) {
      const float away = each.duty == Duty::pull_out ? 0.0F : distance(body->foot->position, door);
      first = away < best_so_far ? &each : first;
      best_so_far = min(best_so_far, away);
    }
  }
  return first == &self;
}

Duty duty_of(const Officer& self, const Character& body, const Suspect& suspect,
             const PoliceContext& context) {
  const Sim& sim = context.sim();
  const Character& player = *sim.character(suspect.id);
  const Vehicle* car = sim.vehicle(player.vehicle);
  if (car == nullptr || suspect.fix.when != context.now() || !body.is_up() ||
      context.is_safe(suspect) || self.mind.mode.is(ChaserMode::flee)) {
    return Duty::none;
  }
  if (body.foot) {
    const bool sits =
        player.is_driving() && suspect.sat >= to_ticks(context.tuning.wanted.pull_out_after);
    return sits && is_first_to_the_door(self, door_position(sim, *car, 0), context) ? Duty::pull_out
                                                                                    : Duty::none;
  }
  const Vehicle& own = *sim.vehicle(body.vehicle);
  const bool can_box = body.is_driving() && !self.mind.leaving && !own.is_wrecked() && !own.fire;
  return can_box && length(car->velocity) < context.tuning.police.ram_least &&
                 within(own.position, car->position, context.tuning.police.box_within)
             ? Duty::box_in
             : Duty::none;
}

/// Returns whether an officer of a roadblock stays at it: the player is still driving, or far off.
bool holds_the_line(const Character& body, const Suspect& suspect, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const Pose player = *sim.pose_of(suspect.id);
  return body.foot &&
         (!within(player.position, body.foot->position, context.tuning.police.box_within) ||
          (sim.character(suspect.id)->is_seated() &&
           length(player.velocity) >= context.tuning.police.ram_least));
}

/// Takes out of a walker's input whatever would carry it into one of `zones`.
void keep_out_of(std::span<const Disc> zones, Input& input, const Character& body, const Sim& sim) {
  const float skid = length_squared(body.foot->velocity) / (2.0F * sim.tuning().foot.accel);
  for (const Disc& zone : zones) {
    if (within(body.foot->position, zone.centre, zone.radius + sim.disc_of(body).radius + skid)) {
      const Vec2 outward = normalized(body.foot->position - zone.centre);
      Vec2 stick{from_axis(input.steer), from_axis(input.throttle)};
      stick -= outward * min(dot(stick, outward), 0.0F);
      input.steer = to_axis(stick.x);
      input.throttle = to_axis(stick.z);
    }
  }
}

Input act(Officer& self, const Character& body, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const auto unit = std::ranges::find(context.state.units, self.unit, &PoliceUnit::number);
  const Suspect* suspect = context.suspect(self.mind.assigned);
  if (unit == context.state.units.end() || unit->gave_up || suspect == nullptr) {
    self.duty = Duty::give_up;
    return go_home(self.mind, body, context);
  }
  share_last_fix(self.mind, *suspect, context.now());
  self.duty = duty_of(self, body, *suspect, context);
  const Vehicle* car = sim.vehicle(sim.character(suspect->id)->vehicle);
  if (self.duty == Duty::box_in) {
    return box_in(self, *sim.vehicle(body.vehicle), *car, context);
  }
  if (self.duty == Duty::pull_out) {
    return walk_and_board(self.mind.walk, body, *car, 0, {.run = true}, context.nav);
  }
  if (unit->blocks_until && holds_the_line(body, *suspect, context)) {
    self.duty = Duty::roadblock;
  }
  const chasers::ChaserProfile profile = profile_for(self, body, *suspect, context);
  Input input =
      chasers::think(self.mind, {context.nav, context.chaser_tuning.chase, profile, body,
                                 *sim.pose_of(body.id), std::span(&suspect->id, 1),
                                 context.officer_ids, context.state.random, context.safe_zones});
  if (self.duty == Duty::roadblock) {
    input.throttle = 0;
    input.steer = 0;
  }
  return input;
}

}  // namespace

Input think(Officer& self, const Character& body, const PoliceContext& context) {
  Input input = act(self, body, context);
  if (body.foot) {
    keep_out_of(context.safe_zones, input, body, context.sim());
  }
  return input;
}

}  // namespace lockstep::police
