#include "core/sim/characters/character_step.h"

#include "core/base/trig.h"
#include "core/sim/characters/climbing.h"
#include "core/sim/combat/damage.h"

namespace lockstep {
namespace {

constexpr float max_wedge_fraction =
    0.5F;                          // of a body's radius: walls that reach further in stop it
constexpr float rounding = 1e-4F;  // m
constexpr int max_pushes = 16;  // on one body in a tick, so that a pile costs no more than a crowd

bool is_at_cover(const Sim& sim, const Character& body) {
  const Disc reach{body.foot->position, sim.disc_of(body).radius + sim.tuning().foot.cover_reach};
  const float lowest = sim.height_range_at(body.foot->y, body.species).from;
  bool found = false;
  sim.world().walls.for_each_solid(bounds_of(reach), [&](const Solid& wall) {
    found = found || (wall.is_opaque() && touch(wall.box, reach) &&
                      wall.spans(reach.centre, {lowest, lowest + sim.tuning().foot.step}));
  });
  sim.vehicles_near(bounds_of(reach), [&](const Vehicle& car) {
    found = found || (car.is_parked() && std::abs(car.y - body.foot->y) < sim.tuning().foot.step &&
                      touch(sim.box_of(car), reach).has_value());
  });
  return found;
}

void apply_movement_input(Sim& sim, Character& body, const Input& input) {
  const FootTuning& tuning = sim.tuning().foot;
  const BodySpec& spec = sim.spec(body.species);
  CharacterMotion& foot = *body.foot;
  foot.hidden =
      input.action == Action::hide && !input.fire && !foot.airborne && is_at_cover(sim, body);
  const Vec2 stick = foot.hidden ? Vec2{} : stick_of(input);
  if (input.aiming || stick != Vec2{}) {
    const float wanted = input.aiming ? from_angle(input.aim) : heading_of(stick);
    foot.heading = wrap_angle(foot.heading + approach(0.0F, wrap_angle(wanted - foot.heading),
                                                      tuning.turn_rate * tick_seconds));
  }
  // Air control is allowed, or a character standing at a wall could never jump over it.
  foot.velocity = approach(foot.velocity, stick * (input.run ? spec.run : spec.walk),
                           tuning.accel * tick_seconds);
  if (input.handbrake && !foot.airborne && !foot.hidden) {
    foot.climb = spec.jump;
    foot.airborne = true;
    sim.emit({SimEventType::jump, body.id, foot.position});
  }
  const SoundTuning& sounds = sim.tuning().sounds;
  if (!foot.airborne && input.run && !within(foot.velocity, {}, spec.walk) &&
      (sim.tick() + index_of(body.id)) % to_ticks(sounds.stride) == 0) {
    sim.emit_sound({SoundKind::footstep, body.id, foot.position, foot.y, sounds.footstep});
  }
}

void land(Sim& sim, Character& body, float surface) {
  const HarmTuning& harm = sim.tuning().harm;
  CharacterMotion& foot = *body.foot;
  const float excess = -foot.climb - harm.safe_fall;
  foot.y = surface;
  foot.climb = 0.0F;
  foot.airborne = false;
  sim.emit_sound({SoundKind::landing, body.id, foot.position, foot.y, sim.tuning().sounds.landing});
  if (excess > 0.0F) {
    const DamageInfo hit{excess * harm.fall_damage, Cause::fall};
    apply_damage(sim, body, hit);
    knock_down(sim, body, hit);
  }
}

/// Feet stay on a surface that rises or drops by less than a step; off an edge the body falls.
void follow_floor(Sim& sim, Character& body) {
  CharacterMotion& foot = *body.foot;
  const float step = sim.tuning().foot.step;
  const float surface = sim.world().surface_at(foot.position, foot.y, step);
  if (!foot.airborne && surface >= foot.y - step) {
    foot.y = surface;
    return;
  }
  foot.airborne = true;
  foot.climb -= sim.physics().gravity * tick_seconds;
  const float height = sim.spec(body.species).height;
  const float head = foot.y + height;
  // A body may be no taller than its step, and must still meet what is over its head.
  const float below_head = foot.y + min(step, 0.9F * height);
  if (foot.climb > 0.0F &&
      head + foot.climb * tick_seconds > sim.world().walls.ceiling_at(foot.position, below_head)) {
    foot.climb = 0.0F;
  }
  foot.y += foot.climb * tick_seconds;
  if (foot.y <= surface && foot.climb <= 0.0F) {
    land(sim, body, surface);
  }
}

/// Returns the offset that separates a body from those that it overlaps, weighted by mass. Lying
/// bodies are walked over.
Vec2 separation_offset(const Sim& sim, const Character& body) {
  const Disc own = sim.disc_of(body);
  const BodySpec& spec = sim.spec(body.species);
  Vec2 offset;
  int pushes = 0;
  sim.on_foot_near_while(bounds_of(own), [&](const Character& other) {
    if (&other == &body) {
      return true;
    }
    const Disc theirs = sim.disc_of(other);
    const float depth = own.radius + theirs.radius - distance(own.centre, theirs.centre);
    if (other.is_up() && depth > 0.0F && std::abs(other.foot->y - body.foot->y) < spec.height) {
      const Vec2 away = own.centre != theirs.centre ? normalized(own.centre - theirs.centre)
                                                    : Vec2{body.id < other.id ? -1.0F : 1.0F, 0.0F};
      const float their_mass = sim.spec(other.species).mass;
      offset += away * (depth * their_mass / (their_mass + spec.mass));
      ++pushes;
    }
    return pushes < max_pushes;
  });
  return limit_length(offset, max_depenetration);
}

/// Returns the deepest penetration of any wall into `disc`.
float wall_penetration(const Sim& sim, const Disc& disc, Interval heights) {
  float deepest = 0.0F;
  sim.world().walls.query(bounds_of(disc), heights, [&](const Box& wall) {
    deepest = max(deepest, touch(wall, disc).value_or(Penetration{}).depth);
  });
  return deepest;
}

/// In a wedge each wall pushes a body into the other, and would eventually push it through. And a
/// body that drops past a roof's edge starts so near the wall that its centre can cross it.
bool is_pushed_into_a_wall(const Sim& sim, const Disc& before, const Disc& after,
                           Interval heights) {
  const Walls& walls = sim.world().walls;
  return wall_penetration(sim, after, heights) >
             max(max_wedge_fraction * before.radius,
                 wall_penetration(sim, before, heights) + rounding) ||
         (walls.enclose(after.centre, heights) && !walls.enclose(before.centre, heights));
}

}  // namespace

void move_and_slide(const Sim& sim, Character& body, Vec2 offset) {
  CharacterMotion& foot = *body.foot;
  const Interval heights = sim.height_range_at(foot.y, body.species);
  // Move in substeps shorter than the body's radius, so that it cannot tunnel through a wall.
  const int substeps = 1 + static_cast<int>(length(offset) / (0.9F * sim.disc_of(body).radius));
  for (int substep = 0; substep < substeps; ++substep) {
    const Disc before = sim.disc_of(body);
    const Vec2 moved = foot.position + offset * (1.0F / static_cast<float>(substeps));
    foot.position = {clamp(moved.x, -level_extent, level_extent),
                     clamp(moved.z, -level_extent, level_extent)};
    bool pushed = false;
    sim.world().walls.query(bounds_of(sim.disc_of(body)), heights, [&](const Box& wall) {
      if (const std::optional<Penetration> touching = touch(wall, sim.disc_of(body))) {
        pushed = true;
        foot.position += touching->normal * touching->depth;
        foot.velocity -= touching->normal * min(dot(foot.velocity, touching->normal), 0.0F);
      }
    });
    if (pushed && is_pushed_into_a_wall(sim, before, sim.disc_of(body), heights)) {
      foot.position = before.centre;
      foot.velocity = {};
      return;
    }
  }
}

void limit_pushes(const Sim& sim, Character& body, const FreeMove& move) {
  CharacterMotion& foot = *body.foot;
  if (limit_to_reach(foot.position, move) &&
      sim.world().walls.enclose(foot.position, sim.height_range_at(foot.y, body.species))) {
    foot.position = move.from.at;
    foot.velocity = {};
  }
}

void step_characters(Sim& sim, std::span<const Input> inputs, std::vector<Vec2>& separation,
                     std::vector<FreeMove>& moves) {
  std::vector<Character>& characters = sim.state().characters;
  // Compute separation before anyone moves, while the spatial index is valid. It is added to this
  // tick's move.
  separation.clear();
  moves.clear();
  for (std::uint32_t rank = 0; rank < sim.on_foot_indices().size(); ++rank) {
    const Character& body = characters[sim.on_foot_indices()[rank]];
    separation.push_back(body.is_up() && !sim.stands_alone(rank) ? separation_offset(sim, body)
                                                                 : Vec2{});
  }
  for (std::size_t rank = 0; rank < separation.size(); ++rank) {
    const std::uint32_t index = sim.on_foot_indices()[rank];
    Character& body = characters[index];
    CharacterMotion& foot = *body.foot;
    if (foot.transit && continue_climb(sim, body)) {
      moves.push_back({foot.feet()});
      continue;
    }
    if (body.is_up() && !(foot.feat && foot.feat->launched)) {
      apply_movement_input(sim, body, inputs[index]);
    } else if (!body.is_up() && !foot.airborne) {
      foot.velocity = approach(foot.velocity, {}, sim.tuning().foot.slide * tick_seconds);
    }
    const FreeMove& move = moves.emplace_back(FreeMove{foot.feet(), foot.velocity * tick_seconds});
    if (const Vec2 offset = move.step + separation[rank]; offset != Vec2{}) {
      move_and_slide(sim, body, offset);
      limit_pushes(sim, body, move);
    }
    follow_floor(sim, body);
    // The banks keep bodies out of water, so only one that comes down from above can be in it.
    if (foot.y != move.from.y && !foot.airborne && sim.world().is_in_water(foot.feet())) {
      apply_damage(sim, body, {body.health, Cause::water});
    }
  }
}

}  // namespace lockstep
