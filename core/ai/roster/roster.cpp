#include "core/ai/roster/roster.h"

#include <algorithm>

#include "core/ai/roster/start_places.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/base/text.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::roster {
namespace {

constexpr double max_players = 255;
constexpr Name no_such_player = "no_such_player";

EntityId entity_to_move(const Character& body) {
  return body.is_driving() ? body.vehicle : body.id;
}

// GCOVR_EXCL_START: refuses an invalid script
void check_script(const std::vector<ScriptStep>& script, const std::string& path) {
  for (std::size_t index = 0; index < script.size(); ++index) {
    const ScriptStep& step = script[index];
    const std::string step_path = item_path(path, index);
    check_range(step.at, 0.0, max_seconds, step_path + ".at");
    if (index > 0 && step.at <= script[index - 1].at) {
      throw FieldError(step_path + ".at", "each step must come later than the one before it");
    }
    check_range(step.throttle, -1.0, 1.0, step_path + ".throttle");
    check_range(step.steer, -1.0, 1.0, step_path + ".steer");
    check_range(step.speed, 0.5, 100.0, step_path + ".speed");
    check_range(step.aim.value_or(0.0F), -360.0, 360.0, step_path + ".aim");
    if (!step.route.empty() && (step.throttle != 0.0F || step.steer != 0.0F)) {
      throw FieldError(step_path,
                       "a step follows a 'route' or holds 'throttle' and 'steer', not both");
    }
    for (std::size_t place = 0; place < step.route.size(); ++place) {
      check_place(step.route[place], item_path(step_path + ".route", place));
    }
  }
}
// GCOVR_EXCL_STOP

}  // namespace

void Roster::check_setup(const Setup& setup) {
  check_range(static_cast<double>(setup.players.size()), 0.0, max_players, "players");
  for (std::size_t index = 0; index < setup.players.size(); ++index) {
    check_script(setup.players[index].script, item_path("players", index) + ".script");
  }
}

Roster::Roster(const DirectorServices& services, const Setup& /*setup*/, const Tuning& tuning)
    : sim_(services.nav.sim), tuning_(tuning.players) {}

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

Name Roster::execute(const Join& command, const TickContext& tick) {
  if (find(command.player) != nullptr) {
    return "player_is_in_already";
  }
  std::optional<Placement> place;
  if (command.at) {
    place = {*command.at, command.y, from_degrees(command.heading)};
  } else if (command.on_foot) {
    place = free_spawn_point(sim_, SpawnRole::player, {});
  }
  const Placement start = place ? *place : starting_lane(sim_, command.vehicle, tick.commands);
  const EntityId body = command.on_foot ? tick.commands.spawn(SpawnCharacter{.place = start})
                                        : tick.commands.spawn(command.vehicle, start, true).driver;
  for (const Item weapon : command.weapons) {
    tick.commands.push(Give{body, weapon});
  }
  players.push_back({command.player, body, start});
  return {};
}

Name Roster::execute(const Leave& command, const TickContext& tick) const {
  const Character* body = body_of(command.player);
  if (body == nullptr) {
    return no_such_player;
  }
  const bool drives_alone =
      body->is_driving() && occupants_of(sim_, *sim_.vehicle(body->vehicle)).size() == 1;
  tick.commands.push(Despawn{drives_alone ? body->vehicle : body->id});
  return {};
}

Name Roster::execute(const Teleport& command, const TickContext& tick) const {
  const Character* body = body_of(command.player);
  if (body == nullptr) {
    return no_such_player;
  }
  const std::optional<Placement> place =
      command.at ? Placement{*command.at, command.y, from_degrees(command.heading)}
                 : middle_of_road(sim_.world(), command.road);
  if (!place) {
    return "no_such_road";
  }
  tick.commands.push(Place{entity_to_move(*body), *place});
  return {};
}

Name Roster::execute(const MakeInvincible& command, const TickContext& tick) const {
  const Player* player = find(command.player);
  if (player == nullptr) {
    return no_such_player;
  }
  tick.commands.push(SetTraits{.id = player->body, .invincible = command.on});
  return {};
}

Name Roster::execute(const SetMaxHealth& command, const TickContext& tick) const {
  const Player* player = find(command.player);
  if (player == nullptr) {
    return no_such_player;
  }
  tick.commands.push(SetTraits{.id = player->body, .max_health = command.health});
  tick.commands.push(SetHealth{player->body});
  return {};
}

Name Roster::execute(const GiveWeapon& command, const TickContext& tick) const {
  const Player* player = find(command.player);
  if (player == nullptr) {
    return no_such_player;
  }
  tick.commands.push(Give{player->body, command.weapon, command.rounds.value_or(Give::full_stack)});
  return {};
}

void Roster::set_input(std::uint8_t number, const Input& input) {
  if (const auto found = std::ranges::find(players, number, &Player::number);
      found != players.end()) {
    found->input = input;
  }
}

void Roster::list_players(std::vector<PlayerBody>& bodies, std::vector<Vec2>& places) const {
  for (const Player& player : players) {
    if (const std::optional<Pose> pose = sim_.pose_of(player.body)) {
      const Input& input = player.input;
      bodies.push_back({player.number, player.body,
                        input.aiming ? std::optional(from_angle(input.aim)) : std::nullopt});
      places.push_back(pose->position);
    }
  }
}

void Roster::decide(const TickContext& tick) {
  for (const Player& player : players) {
    tick.inputs.push_back({player.body, player.input});
    const Character* body = sim_.character(player.body);
    if (body == nullptr || !body->is_dead() ||
        body->dead_for(sim_.tick()) < to_ticks(tuning_.respawn)) {
      continue;
    }
    const Vec2 fell_at = sim_.pose_of(player.body).value_or(Pose{}).position;
    const Placement wish =
        free_spawn_point(sim_, SpawnRole::player, fell_at).value_or(player.start);
    if (const auto place = free_placement_near(sim_, wish)) {
      tick.commands.push(Place{player.body, *place});
    }
    tick.commands.push(SetHealth{player.body});
  }
}

void Roster::reset_players(CommandQueue& commands) const {
  for (const Player& player : players) {
    if (const Character* body = sim_.character(player.body)) {
      commands.push(Place{entity_to_move(*body), player.start});
      commands.push(SetHealth{entity_to_move(*body)});
      commands.push(SetHealth{body->id});
    }
  }
}

void Roster::post_step() {
  std::erase_if(players, [](const Player& each) { return each.body == EntityId::none; });
}

// GCOVR_EXCL_START: refuses an invalid snapshot
void Roster::check_restored() {
  if (std::ranges::any_of(players,
                          [&](const Player& each) { return !sim_.character(each.body); })) {
    throw Error("the snapshot has a player without a body");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> Roster::describe(EntityId body) const {
  const bool found = std::ranges::find(players, body, &Player::body) != players.end();
  return found ? std::optional(EntityLabel{"player"}) : std::nullopt;
}

void Roster::add_counters(std::vector<HudCounter>& counters) const {
  for (const Player& player : players) {
    const Character& body = *sim_.character(player.body);
    const EntityId focus = focus_of(player);
    counters.push_back({"player", focus, static_cast<double>(player.number)});
    counters.push_back({"health", focus, body.health});
    if (body.traits.invincible) {
      counters.push_back({"invincible", focus, 1.0});
    }
    for (const ItemStack& stack : body.pockets) {
      counters.push_back({label_of(stack.item), focus, static_cast<double>(stack.rounds)});
    }
    if (body.held() != Item::fists) {
      counters.push_back({"slot", focus, body.slot + 1.0});
    }
  }
}

void Roster::add_names(ObservedNames& names, const Setup& /*setup*/) {
  names.details.add({"no_such_player", "no_such_road", "player_is_in_already"});
  names.kinds.add({"player"});
  names.counters.add({"health", "invincible", "player", "slot"});
  names.counters.add_enums<Item>();
}

}  // namespace lockstep::roster
