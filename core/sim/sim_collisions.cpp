// How the simulation finds the bodies that touch, and remembers them.

#include <algorithm>

#include "core/sim/impact.h"
#include "core/sim/sim.h"

namespace lockstep {

void Sim::collide() {
  const Tick memory = to_ticks(physics_.same_collision);
  std::erase_if(state_.contacts,
                [&](const Contact& each) { return tick() - each.touched > memory; });

  // Each vehicle meets those before it and then joins them, so each pair is seen once.
  grid_.reset(state_.vehicles.size());
  for (std::uint32_t index = 0; index < state_.vehicles.size(); ++index) {
    Vehicle& each = state_.vehicles[index];
    const Bounds bounds = bounds_of(body_of(each, specs_[each.class_]));
    grid_.query(bounds,
                [&](std::uint32_t earlier) { collide_pair(state_.vehicles[earlier], each); });
    collide_with_walls(each, bounds);
    grid_.insert(index, bounds);
  }
  // The grid must be what a restore would build, and impacts have moved bodies since it was.
  if (!state_.contacts.empty()) {
    index_places();
  }
}

void Sim::collide_with_walls(Vehicle& vehicle, const Bounds& bounds) {
  const VehicleSpec& spec = specs_[vehicle.class_];
  world_.walls.query(bounds, levels_at(vehicle.y), [&](const Box& wall) {
    if (const std::optional<Touch> touching = touch(body_of(vehicle, spec), wall)) {
      const float closing = resolve_impact({&vehicle, &spec}, {}, *touching, physics_);
      note_touch(vehicle.id, EntityId::none, touching->point, closing);
    }
  });
}

void Sim::collide_pair(Vehicle& first, Vehicle& second) {
  if (std::abs(first.y - second.y) >= physics_.height) {
    return;
  }
  const Impacted a{&first, &specs_[first.class_]};
  const Impacted b{&second, &specs_[second.class_]};
  if (const std::optional<Touch> touching =
          touch(body_of(first, *a.spec), body_of(second, *b.spec))) {
    note_touch(first.id, second.id, touching->point, resolve_impact(a, b, *touching, physics_));
  }
}

void Sim::note_touch(EntityId first, EntityId second, Vec2 point, float closing) {
  const auto known = std::find_if(
      state_.contacts.begin(), state_.contacts.end(),
      [&](const Contact& each) { return each.first == first && each.second == second; });
  if (known != state_.contacts.end()) {
    known->touched = tick();
    return;
  }
  state_.contacts.push_back({first, second, tick()});
  state_.events.push_back({SimEventType::collision, first, point, second, closing});
}

}  // namespace lockstep
