#include "core/sim/vehicles/strips_and_garages.h"

#include <algorithm>

#include "core/sim/combat/damage.h"

namespace lockstep {
namespace {

constexpr float strip_half_width = 0.2F;  // m

void puncture(Sim& sim, Vehicle& car, const SpikeStrip& strip) {
  const Box nails = box_along(strip.from, strip.end(), strip_half_width);
  const VehicleSpec& spec = sim.spec(car.class_);
  const float rolled = length(car.velocity) * tick_seconds;
  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    const Vec2 at = from_local(sim.box_of(car), {(wheel % 2 == 0 ? -0.4F : 0.4F) * spec.width,
                                                 (wheel < 2 ? 0.5F : -0.5F) * spec.wheelbase});
    const auto bit = static_cast<std::uint8_t>(1U << wheel);
    if ((car.flat_tyres & bit) == 0 &&
        !clip(nails, at, -normalized(car.velocity), rolled).empty()) {
      car.flat_tyres |= bit;
      sim.emit({SimEventType::flat_tyre, car.id, at, strip.id});
    }
  }
}

}  // namespace

void step_strips(Sim& sim) {
  for (SpikeStrip& strip : sim.state().strips) {
    strip.out = clamp(strip.out + strip.rate * tick_seconds, 0.0F, 1.0F);
    sim.vehicles_near(bounds_of(strip.from, strip.end()).grown(1.0F), [&](const Vehicle& car) {
      if (car.velocity != Vec2{} && std::abs(car.y - strip.y) < sim.physics().step) {
        puncture(sim, *sim.vehicle(car.id), strip);
      }
    });
  }
  std::erase_if(sim.state().strips, [](const SpikeStrip& each) { return each.out == 0.0F; });
}

void step_garages(Sim& sim) {
  std::vector<GarageVisit>& visits = sim.state().visits;
  for (const LevelGarage& garage : sim.world().level.garages) {
    sim.vehicles_near(bounds_around(garage.at, garage.radius), [&](const Vehicle& car) {
      if (car.driver == EntityId::none || !within(car.position, garage.at, garage.radius)) {
        return;
      }
      auto visit = std::ranges::find(visits, car.id, &GarageVisit::vehicle);
      visit = visit != visits.end() ? visit : visits.insert(visits.end(), {car.id});
      visit->inside_at = sim.tick();
      const Tick needed = to_ticks(sim.tuning().damage.respray);
      if (car.velocity == Vec2{} && visit->stood < needed && ++visit->stood == needed) {
        set_health(sim, *sim.vehicle(car.id), sim.tuning().damage.health);
        sim.emit({SimEventType::respray, car.id, car.position, car.driver});
      }
    });
  }
  std::erase_if(visits, [&](const GarageVisit& each) { return each.inside_at != sim.tick(); });
}

}  // namespace lockstep
