#include "core/sim/characters/vehicle_hits.h"

#include "core/sim/characters/character_step.h"
#include "core/sim/combat/damage.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

Vec2 velocity_at(const Vehicle& car, Vec2 point) {
  return car.velocity + right_of(point - car.position) * car.spin;
}

void run_over(Sim& sim, Character& body, const Vehicle& car, const Penetration& touching,
              float excess) {
  const HarmTuning& harm = sim.tuning().harm;
  CharacterMotion& foot = *body.foot;
  foot.velocity = limit_length(velocity_at(car, touching.point) * harm.carried +
                                   nearer_side(car, foot.position) * sim.spec(body.species).walk,
                               max_imparted_speed);
  foot.climb = harm.thrown_up;
  foot.airborne = true;
  const DamageInfo hit{excess * harm.car_damage, Cause::car, car.driver};
  apply_damage(sim, body, hit);
  knock_down(sim, body, hit);
}

/// Places a body beside the vehicle that it is in. Without level ground there it is pushed out, and
/// if something stops that too it falls, so that the vehicle is over it.
void move_out_of(Sim& sim, Character& body, const Vehicle& car, const Penetration& touching) {
  CharacterMotion& foot = *body.foot;
  if (const std::optional<Point3> beside =
          free_place_beside(sim, car, body.species, foot.position)) {
    foot.position = beside->at;
    foot.y = beside->y;
    return;
  }
  move_and_slide(sim, body, touching.normal * touching.depth);
  if (contains(sim.box_of(car), foot.position)) {
    knock_down(sim, body, {.cause = Cause::car, .by = car.driver});
  }
}

void collide_with_vehicle(Sim& sim, Character& body, const Vehicle& car) {
  CharacterMotion& foot = *body.foot;
  const Box box = sim.box_of(car);
  const std::optional<Penetration> touching = touch(box, sim.disc_of(body));
  if (!touching || !body.is_up() || std::abs(foot.y - car.y) >= sim.tuning().damage.roof) {
    return;
  }
  // Only the vehicle's own motion counts as a hit: running into it does not.
  const float own = dot(foot.velocity, touching->normal);
  const Vec2 velocity = velocity_at(car, touching->point);
  const bool inside = contains(box, foot.position);
  // A fast vehicle can pass over a body's centre within one tick.
  const bool overrun = inside && !contains(box, foot.position + velocity * tick_seconds);
  const float closing =
      (overrun ? length(velocity) : dot(velocity, touching->normal)) - max(own, 0.0F);
  if (const float excess = closing - from_kmh(sim.tuning().harm.car_hit); excess > 0.0F) {
    run_over(sim, body, car, *touching, excess);
    return;
  }
  if (inside) {
    move_out_of(sim, body, car, *touching);
    return;
  }
  foot.velocity -= touching->normal * min(own, 0.0F);
  const float step_aside = closing > 0.0F ? sim.spec(body.species).walk * tick_seconds : 0.0F;
  move_and_slide(sim, body,
                 touching->normal * touching->depth + nearer_side(car, foot.position) * step_aside);
}

}  // namespace

void collide_characters_with_vehicles(Sim& sim, std::span<const FreeMove> moves) {
  for (std::size_t rank = 0; rank < moves.size(); ++rank) {
    Character& body = sim.state().characters[sim.on_foot_indices()[rank]];
    const Vec2 before = body.foot->position;
    const Vec2 from = moves[rank].from.at;
    bool began_at_one = false;
    sim.vehicles_near(bounds_of(sim.disc_of(body)), [&](const Vehicle& car) {
      collide_with_vehicle(sim, body, car);
      began_at_one =
          began_at_one || within(closest_point(sim.box_of(car), from), from, max_depenetration);
    });
    // A body that was under or on a vehicle is moved beside it, however far that is.
    if (body.foot->position != before && !began_at_one) {
      limit_pushes(sim, body, moves[rank]);
    }
  }
  sim.index_on_foot();
}

}  // namespace lockstep
