#include "core/sim/pieces.h"

namespace lockstep {

void knock_loose(Sim& sim, Piece& piece, Vec2 velocity, EntityId by) {
  piece.velocity = velocity;
  if (!std::exchange(piece.loose, true)) {
    sim.emit({SimEventType::knocked_loose, piece.id, piece.position, by});
    sim.emit_sound({SoundKind::clatter, by, piece.position, piece.y, sim.tuning().sounds.clatter});
  }
}

void move_pieces(Sim& sim) {
  const SimTuning& tuning = sim.tuning();
  for (Piece& piece : sim.state().pieces) {
    const Disc disc{piece.position, piece_radius};
    sim.vehicles_near(bounds_of(disc), [&](const Vehicle& car) {
      if (std::abs(car.y - piece.y) < tuning.damage.roof && car.velocity != Vec2{} &&
          touch(sim.box_of(car), disc)) {
        const Vec2 aside = nearer_side(car, piece.position) * (0.5F * length(car.velocity));
        knock_loose(sim, piece, car.velocity * tuning.harm.carried + aside, car.driver);
      }
    });
    if (piece.velocity == Vec2{}) {
      continue;
    }
    const Point3 middle{piece.position, piece.y + tuning.foot.step};
    const Point3 next{piece.position + piece.velocity * tick_seconds, middle.y};
    if (sim.world().walls.trace(middle, next) < 1.0F) {
      piece.velocity = {};
      continue;
    }
    piece.position = next.at;
    piece.y = sim.world().surface_at(piece.position, piece.y, tuning.foot.step);
    piece.velocity = approach(piece.velocity, {}, tuning.foot.slide * tick_seconds);
  }
}

}  // namespace lockstep
