// How commands from outside reach the directors and the simulation.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {
namespace {

constexpr Name accepted;

}  // namespace

void City::carry_out_all(const TickInput& input) {
  for (const CityCommand& command : input.commands) {
    const Name refusal = std::visit([this](const auto& each) { return carry_out(each); }, command);
    if (refusal != accepted) {
      events_.push_back({.type = label_of(SimEventType::refused), .detail = refusal});
    }
  }
  for (const PlayerInput& each : input.inputs) {
    if (Player* player = roster_.find(each.player)) {
      player->input = each.input;
    }
  }
}

void City::start_with(const CityCommand& command, const std::string& path) {
  commands_.begin(sim_.state().clock.next_id);
  Name refusal = std::visit([this](const auto& each) { return carry_out(each); }, command);
  sim_.apply(commands_.commands());
  if (refusal == accepted && sim_.state().events.back().type == SimEventType::refused) {
    refusal = label_of(sim_.state().events.back().refusal);
  }
  if (refusal != accepted) {
    std::string reason(refusal.view());
    std::replace(reason.begin(), reason.end(), '_', ' ');
    throw FieldError(path + ".at", "it cannot start there: " + reason);
  }
}

Name City::carry_out(const Join& command) {
  if (roster_.find(command.player) != nullptr) {
    return "player_is_in_already";
  }
  const Placement place = command.at
                              ? Placement{*command.at, command.y, from_degrees(command.heading)}
                              : roster_.starting_place(command.vehicle, commands_);
  roster_.join(command.player, command.vehicle, place, commands_);
  return accepted;
}

Name City::carry_out(const Leave& command) {
  const Player* player = roster_.find(command.player);
  return player != nullptr ? carry_out(Remove{player->vehicle}) : "no_such_player";
}

Name City::carry_out(const Teleport& command) {
  const Player* player = roster_.find(command.player);
  if (player == nullptr) {
    return "no_such_player";
  }
  commands_.push(Place{player->vehicle, {command.at, command.y, from_degrees(command.heading)}});
  return accepted;
}

Name City::carry_out(const Spawn& command) {
  const Placement place{command.at, command.y, from_degrees(command.heading), command.speed};
  if (command.driver == DrivenBy::nobody) {
    commands_.spawn(command.class_, place, false);
    return accepted;
  }
  return traffic_.place_car(command.class_, place, command.toward, commands_)
             ? accepted
             : "no_open_lane_that_way";
}

Name City::carry_out(const Remove& command) {
  commands_.push(Despawn{command.id});
  return accepted;
}

Name City::carry_out(const SetTraffic& command) {
  traffic_.set_cars(command.cars);
  return accepted;
}

Name City::carry_out(const SwitchSignal& command) {
  const std::optional<std::uint32_t> signal = world_.signals.nearest(command.near);
  if (!signal) {
    return "no_signals";
  }
  SignalOverride change{*signal, command.to};
  if (command.seconds) {
    change.until = sim_.tick() + to_ticks(clamp(*command.seconds, 0.0F, max_seconds));
  }
  lights_.switch_to(change);
  return accepted;
}

}  // namespace lockstep
