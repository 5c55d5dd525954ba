#include "core/ai/chasers/on_foot.h"

#include "core/ai/chasers/shooting.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/combat/contact.h"
#include "core/ai/toolkit/navigation/boarding.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::chasers {
namespace {

WalkStyle walk_style(const ChaserContext& context, bool run, EntityId ignored = {}) {
  return {.run = run,
          .jumps = context.profile.jumps,
          .repath_ticks = static_cast<Tick>(context.profile.repath),
          .ignored = ignored,
          .shunned = context.keep_out};
}

/// Returns the nearest empty, drivable car once the target drives off, or null.
const Vehicle* car_to_take(const Chaser& self, const ChaserContext& context) {
  const Sim& sim = context.sim();
  const Character* target = sim.character(self.last_seen->who);
  const Vec2 here = context.pose.position;
  if (!context.profile.enters_cars || !target->is_seated() ||
      within(here, self.last_seen->place.at, context.profile.approach + context.tuning.outrun)) {
    return nullptr;
  }
  const Vehicle* nearest = nullptr;
  float best_so_far = context.tuning.car_within;
  sim.vehicles_near(bounds_around(here, best_so_far), [&](const Vehicle& car) {
    if (car.driver == EntityId::none && car.id != target->vehicle && car.id != self.shunned &&
        !car.is_wrecked() && !car.fire && car.flipped == 0 &&
        within(car.position, here, best_so_far) && occupants_of(sim, car).empty()) {
      best_so_far = distance(car.position, here);
      nearest = &car;
    }
  });
  return nearest;
}

Input close_in(Chaser& self, const ChaserContext& context, const Perception& perception) {
  const Sim& sim = context.sim();
  const Character& body = context.body;
  if (const Vehicle* car = car_to_take(self, context)) {
    return walk_and_board(self.walk, body, *car, 0, walk_style(context, true), context.nav);
  }
  const Sighting& target = *self.last_seen;
  const Vec2 toward = target.place.at - context.pose.position;
  const float away = distance(context.pose.feet(), target.place);
  const bool uses_fists =
      is_out_of_ammo(self, context) && perception.seen != nullptr && perception.seen->is_up();
  const float approach = uses_fists ? sim.spec(Item::fists).reach : context.profile.approach;
  if (target.when != context.now() && context.has_arrived(target.place)) {
    return {};
  }
  Input input;
  const float closing = max(dot(context.pose.velocity - target.velocity, normalized(toward)), 0.0F);
  const float skid = square(closing) / (2.0F * sim.tuning().foot.accel);
  if (perception.seen == nullptr || away - skid > approach) {
    // The flanking offset shrinks with the distance, so the chaser comes in on a curve.
    const float flank = self.side * min(context.profile.flank, max(away - approach, 0.0F));
    const Vec2 ahead = target.velocity * context.tuning.lead + right_of(normalized(toward)) * flank;
    // In an alley or on a roof, a place beside the target may be in a wall or in the air.
    const Point3 beside{target.place.at + ahead, target.place.y};
    const bool is_open = context.nav.planner.can_step_to(target.place, beside);
    input = walk_to(self.walk, body, context.open_place(is_open ? beside : target.place),
                    walk_style(context, true, target.who), context.nav);
  } else if (context.profile.backs_off && !uses_fists &&
             away < context.tuning.too_near * approach) {
    input =
        walk_along(self.walk, body, -normalized(toward), walk_style(context, false), context.nav);
  }
  if (perception.seen != nullptr) {
    face(input, toward);
  }
  return uses_fists ? without_shoving(input, sim, body) : input;
}

/// Looks around, a quarter turn at a time.
Input look_around(const Chaser& self, const ChaserContext& context) {
  const Tick turns = (context.now() - *self.looking_since) / to_ticks(context.tuning.look_for);
  return stand_toward(
      direction_of(self.home.heading + self.side * 0.5F * pi * static_cast<float>(turns % 4)));
}

}  // namespace

Input act_on_foot(Chaser& self, const ChaserContext& context, const Perception& perception) {
  const Vec2 toward_interest = self.interest.at - context.pose.position;
  switch (self.mode.current) {
    case ChaserMode::idle: return stand_toward(direction_of(self.home.heading));
    case ChaserMode::alert: return stand_toward(toward_interest);
    case ChaserMode::chase: return close_in(self, context, perception);
    case ChaserMode::search:
      return self.looking_since
                 ? look_around(self, context)
                 : walk_to(self.walk, context.body, context.open_place(self.interest),
                           walk_style(context, false), context.nav);
    case ChaserMode::return_:
      return walk_to(self.walk, context.body, self.home.feet(), walk_style(context, false),
                     context.nav);
    case ChaserMode::flee:
      return walk_along(self.walk, context.body, -normalized(toward_interest),
                        walk_style(context, true), context.nav);
  }
  return {};
}

}  // namespace lockstep::chasers
