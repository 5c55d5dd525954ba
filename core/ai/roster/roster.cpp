#include "core/ai/roster/roster.h"

#include <algorithm>

#include "core/ai/roster/starts.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

constexpr Name no_such_player = "no_such_player";

EntityId moved_with(const Character& body) { return body.is_driving() ? body.vehicle : body.id; }

}  // namespace

const Player* Roster::find(std::uint8_t number) const {
  const auto found = std::ranges::find(players, number, &Player::number);
  return found != players.end() ? &*found : nullptr;
}

const Character* Roster::body_of(std::uint8_t number) const {
  const Player* player = find(number);
  return player != nullptr ? sim_.character(player->body) : nullptr;
}

EntityId Roster::focus_of(const Player& player) const {
  const Character* body = sim_.character(player.body);
  return body != nullptr ? body->observed_id() : player.body;
}

Name Roster::execute(const Join& order, const TickContext& context) {
  if (find(order.player) != nullptr) {
    return "player_is_in_already";
  }
  std::optional<Placement> place;
  if (order.at) {
    place = {*order.at, order.y, from_degrees(order.heading)};
  } else if (order.on_foot) {
    place = free_spawn_point(sim_, SpawnRole::player, {});
  }
  const Placement start = place ? *place : starting_lane(sim_, order.vehicle, context.commands);
  const EntityId body = order.on_foot ? context.commands.spawn(SpawnCharacter{.place = start})
                                      : context.commands.spawn(order.vehicle, start, true).driver;
  for (const Item weapon : order.weapons) {
    context.commands.push(Give{body, weapon});
  }
  players.push_back({order.player, body, start});
  return {};
}

Name Roster::execute(const Leave& order, const TickContext& context) const {
  const Character* body = body_of(order.player);
  if (body == nullptr) {
    return no_such_player;
  }
  const bool drives_alone =
      body->is_driving() && occupants_of(sim_, *sim_.vehicle(body->vehicle)).size() == 1;
  context.commands.push(Despawn{drives_alone ? body->vehicle : body->id});
  return {};
}

Name Roster::execute(const Teleport& order, const TickContext& context) const {
  const Character* body = body_of(order.player);
  if (body == nullptr) {
    return no_such_player;
  }
  const std::optional<Placement> place =
      order.at ? Placement{*order.at, order.y, from_degrees(order.heading)}
               : middle_of_road(sim_.world(), order.road);
  if (!place) {
    return "no_such_road";
  }
  context.commands.push(Place{moved_with(*body), *place});
  return {};
}

Name Roster::execute(const MakeInvincible& order, const TickContext& context) const {
  const Player* player = find(order.player);
  if (player == nullptr) {
    return no_such_player;
  }
  context.commands.push(SetTraits{.id = player->body, .invincible = order.on});
  return {};
}

Name Roster::execute(const SetMaxHealth& order, const TickContext& context) const {
  const Player* player = find(order.player);
  if (player == nullptr) {
    return no_such_player;
  }
  context.commands.push(SetTraits{.id = player->body, .max_health = order.health});
  context.commands.push(SetHealth{player->body});
  return {};
}

Name Roster::execute(const GiveWeapon& order, const TickContext& context) const {
  const Player* player = find(order.player);
  if (player == nullptr) {
    return no_such_player;
  }
  context.commands.push(Give{player->body, order.weapon, order.rounds.value_or(Give::full_stack)});
  return {};
}

void Roster::press(std::uint8_t number, const Input& input) {
  if (const auto found = std::ranges::find(players, number, &Player::number);
      found != players.end()) {
    found->input = input;
  }
}

void Roster::list(std::vector<PlayerBody>& bodies, std::vector<Vec2>& places) const {
  for (const Player& player : players) {
    if (const std::optional<Pose> pose = sim_.pose_of(player.body)) {
      const Input& input = player.input;
      bodies.push_back({player.number, player.body,
                        input.aiming ? std::optional(from_angle(input.aim)) : std::nullopt});
      places.push_back(pose->position);
    }
  }
}

void Roster::decide(const TickContext& context) const {
  for (const Player& player : players) {
    context.inputs.push_back({player.body, player.input});
    const Character* body = sim_.character(player.body);
    if (body == nullptr || !body->is_dead() ||
        body->dead_for(sim_.tick()) < to_ticks(tuning_.respawn)) {
      continue;
    }
    const Vec2 fell_at = sim_.pose_of(player.body).value_or(Pose{}).position;
    const Placement wish =
        free_spawn_point(sim_, SpawnRole::player, fell_at).value_or(player.start);
    if (const auto place = free_placement_near(sim_, wish)) {
      context.commands.push(Place{player.body, *place});
    }
    context.commands.push(SetHealth{player.body});
  }
}

void Roster::send_to_start(CommandQueue& commands) const {
  for (const Player& player : players) {
    if (const Character* body = sim_.character(player.body)) {
      commands.push(Place{moved_with(*body), player.start});
      commands.push(SetHealth{moved_with(*body)});
      commands.push(SetHealth{body->id});
    }
  }
}

void Roster::settle() {
  std::erase_if(players, [&](const Player& each) { return sim_.character(each.body) == nullptr; });
}

void Roster::check_restored() const {
  if (std::ranges::any_of(players,
                          [&](const Player& each) { return !sim_.character(each.body); })) {
    throw Error("the snapshot has a player without a body");
  }
}

std::optional<EntityLabel> Roster::describe(EntityId body) const {
  const bool found = std::ranges::find(players, body, &Player::body) != players.end();
  return found ? std::optional(EntityLabel{"player"}) : std::nullopt;
}

void Roster::read_out(std::vector<HudCounter>& hud_counters) const {
  for (const Player& player : players) {
    const Character& body = *sim_.character(player.body);
    const EntityId focus = focus_of(player);
    hud_counters.push_back({"player", focus, static_cast<double>(player.number)});
    hud_counters.push_back({"health", focus, body.health});
    if (body.traits.invincible) {
      hud_counters.push_back({"invincible", focus, 1.0});
    }
    for (const ItemStack& stack : body.pockets) {
      hud_counters.push_back({label_of(stack.item), focus, static_cast<double>(stack.rounds)});
    }
    if (body.held() != Item::fists) {
      hud_counters.push_back({"slot", focus, body.slot + 1.0});
    }
  }
}

}  // namespace lockstep
