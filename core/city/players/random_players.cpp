#include "core/city/players/random_players.h"

#include "core/ai/toolkit/combat/aiming.h"

namespace lockstep {
namespace {

constexpr Tick min_hold = ticks_per_second / 10;
constexpr Tick max_hold = 2 * ticks_per_second;
constexpr float nearby_radius = 40.0F;     ///< m
constexpr float teleport_distance = 8.0F;  ///< m from the entity that a player jumps to

}  // namespace

RandomPlayers::RandomPlayers(const City& city, std::uint64_t seed)
    : city_(city), script_(city), random_(Random::stream(seed, "random players")) {}

Bytes RandomPlayers::next_input(const Observation& seen) {
  const Sim& sim = city_.sim();
  TickInput input{.commands = script_.next().commands};
  if (city_.roster().players.empty() && sim.tick() % ticks_per_second == 0) {
    roster::Join join{.vehicle = any<VehicleClass>()};
    join.on_foot = one_in(2);
    input.commands.emplace_back(join);
  }
  for (const roster::Player& player : city_.roster().players) {
    Tick& changes_at = changes_at_[player.number];
    if (sim.tick() < changes_at) {
      continue;
    }
    changes_at = sim.tick() + min_hold + static_cast<Tick>(random_.below(max_hold - min_hold));
    const Character& body = *sim.character(player.body);
    Input pressed = random_input(body);
    if (const std::optional<Vec2> goal =
            one_in(2) ? random_nearby_position(body, seen) : std::nullopt) {
      steer_toward_goal(pressed, body, *goal);
    }
    input.inputs.push_back({player.number, pressed});
    if (std::optional<CityCommand> command = random_cheat(player.number, seen)) {
      input.commands.push_back(std::move(*command));
    }
  }
  return input.empty() ? Bytes{} : pack(input);
}

Input RandomPlayers::random_input(const Character& body) {
  Input input;
  const bool floored = body.is_driving() && one_in(2);
  input.throttle = to_axis(floored ? 1.0F : random_.between(-1.0F, 1.0F));
  input.steer = to_axis(one_in(3) ? 0.0F : random_.between(-1.0F, 1.0F));
  input.handbrake = one_in(8);
  input.boost = one_in(4);
  input.run = one_in(2);
  input.aiming = one_in(3);
  input.aim = to_angle(random_.between(-pi, pi));
  input.pitch = to_angle(random_.between(-0.3F, 0.6F));
  input.slot = static_cast<std::uint8_t>(random_.below(body.pockets.max_size() + 1));
  input.fire = one_in(4);
  if (body.is_seated()) {
    input.action = one_in(body.is_driving() ? 20 : 5) ? Action::get_out : Action::none;
  } else if (one_in(2)) {
    input.action = one_in(3) ? Action::get_in : any<Action>();
  }
  return input;
}

void RandomPlayers::steer_toward_goal(Input& input, const Character& body, Vec2 goal) const {
  const Pose self = *city_.sim().pose_of(body.id);
  const Vec2 way = normalized(goal - self.position);
  face(input, way);
  input.pitch = 0;
  if (body.foot) {
    input.throttle = to_axis(way.z);
    input.steer = to_axis(way.x);
  } else {
    input.steer = to_axis(cross(direction_of(self.heading), way));
  }
}

std::optional<Vec2> RandomPlayers::random_nearby_position(const Character& body,
                                                          const Observation& seen) {
  const std::optional<Pose> self = city_.sim().pose_of(body.id);
  std::vector<Vec2> places;
  for (const ObservedEntity& entity : seen.entities) {
    if (self && entity.position != self->position &&
        within(entity.position, self->position, nearby_radius)) {
      places.push_back(entity.position);
    }
  }
  return places.empty() ? std::nullopt : std::optional(places[random_.below(places.size())]);
}

/// Returns a debug command such as a tester would type, about every ten seconds.
std::optional<CityCommand> RandomPlayers::random_cheat(std::uint8_t player,
                                                       const Observation& seen) {
  if (one_in(25)) {
    return roster::GiveWeapon{player, any<Item>(), std::nullopt};
  }
  if (one_in(25) && !seen.entities.empty()) {
    const ObservedEntity& other = seen.entities[random_.below(seen.entities.size())];
    const float heading = random_.between(-180.0F, 180.0F);
    return roster::Teleport{
        player,
        other.position - direction_of(from_degrees(heading)) * teleport_distance,
        heading,
        other.y,
        {}};
  }
  if (one_in(100)) {
    return police::SetWanted{
        player, static_cast<std::uint8_t>(random_.below(city_.setup().max_stars + 1U))};
  }
  if (one_in(100)) {
    return roster::MakeInvincible{player, one_in(2)};
  }
  if (one_in(400)) {
    return one_in(2) ? CityCommand{ResetLevel{one_in(2)}} : CityCommand{roster::Leave{player}};
  }
  return std::nullopt;
}

}  // namespace lockstep
