#include "core/sim/props.h"

namespace lockstep {
namespace {

constexpr float drone_fall = 12.0F;  // m/s

}  // namespace

void knock_loose(Sim& sim, Prop& prop, Vec2 velocity, EntityId by) {
  prop.velocity = velocity;
  if (!std::exchange(prop.loose, true)) {
    sim.emit({SimEventType::knocked_loose, prop.id, prop.position, by});
    sim.emit_sound({SoundKind::clatter, by, prop.position, prop.y, sim.tuning().sounds.clatter});
  }
}

void step_props(Sim& sim) {
  const SimTuning& tuning = sim.tuning();
  for (Prop& prop : sim.state().pieces) {
    const Disc disc{prop.position, prop_radius};
    sim.vehicles_near(bounds_of(disc), [&](const Vehicle& car) {
      if (std::abs(car.y - prop.y) < tuning.damage.roof && car.velocity != Vec2{} &&
          touch(sim.box_of(car), disc)) {
        const Vec2 aside = nearer_side(car, prop.position) * (0.5F * length(car.velocity));
        knock_loose(sim, prop, car.velocity * tuning.harm.carried + aside, car.driver);
      }
    });
    const auto ground = [&] {
      return sim.world().surface_at(prop.position, prop.y, tuning.foot.step);
    };
    if (prop.kind == PropKind::drone && prop.loose) {
      prop.y = max(prop.y - drone_fall * tick_seconds, ground());
    }
    if (prop.velocity == Vec2{}) {
      continue;
    }
    const Point3 middle{prop.position, prop.y + tuning.foot.step};
    const Point3 next{prop.position + prop.velocity * tick_seconds, middle.y};
    if (sim.world().walls.trace_movement(middle, next) < 1.0F) {
      prop.velocity = {};
      continue;
    }
    prop.position = next.at;
    prop.y = prop.kind == PropKind::drone ? prop.y : ground();
    if (!prop.is_flying()) {
      prop.velocity = approach(prop.velocity, {}, tuning.foot.slide * tick_seconds);
    }
  }
}

}  // namespace lockstep
