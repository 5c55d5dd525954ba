#include "core/sim/despawn_batch.h"

#include <algorithm>

#include "core/sim/vehicles/seats.h"

namespace lockstep {

Refusal DespawnBatch::add(EntityId id) {
  Character* body = sim_.character(id);
  if (gone_.contains(id) || (body != nullptr && gone_.contains(body->vehicle))) {
    return Refusal::no_such_entity;
  }
  const Vec2 place = sim_.pose_of(id).value_or(Pose{}).position;
  if (const Vehicle* car = sim_.vehicle(id)) {
    sim_.emit({SimEventType::despawn, id, place, car->driver});
  } else if (body != nullptr) {
    sim_.emit({SimEventType::despawn, id, place});
    leave_seat(sim_, *body);
  } else if (!sim_.has(id)) {
    return Refusal::no_such_entity;
  }
  gone_.insert(id);
  return Refusal::none;
}

void DespawnBatch::finish() {
  if (gone_.empty()) {
    return;
  }
  SimState& state = sim_.state();
  const auto is_gone = [&](const auto& each) { return gone_.contains(each.id); };
  std::erase_if(state.characters, [&](const Character& each) {
    return is_gone(each) || gone_.contains(each.vehicle);
  });
  std::erase_if(state.vehicles, is_gone);
  std::erase_if(state.pieces, is_gone);
  std::erase_if(state.grenades, is_gone);
  std::erase_if(state.strips, is_gone);
  gone_.clear();
  sim_.index_all();
}

}  // namespace lockstep
