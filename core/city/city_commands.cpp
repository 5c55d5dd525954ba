// How commands from outside reach the directors and the simulation.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {

Name City::execute(const CityCommand& command) {
  return std::visit(
      [this](const auto& each) {
        if constexpr (requires { roster_.execute(each, tick_context()); }) {
          return roster_.execute(each, tick_context());
        } else if constexpr (requires { chasers_.execute(each, tick_context()); }) {
          return chasers_.execute(each, tick_context());
        } else if constexpr (requires { bots_.execute(each, tick_context()); }) {
          return bots_.execute(each, tick_context());
        } else if constexpr (requires { crowd_.execute(each, tick_context()); }) {
          return crowd_.execute(each, tick_context());
        } else if constexpr (requires { roles_.execute(each, tick_context()); }) {
          return roles_.execute(each, tick_context());
        } else if constexpr (requires { stealth_.execute(each, tick_context()); }) {
          return stealth_.execute(each, tick_context());
        } else if constexpr (requires { police_.execute(each, tick_context()); }) {
          return police_.execute(each, tick_context());
        } else if constexpr (requires { alife_.execute(each, tick_context()); }) {
          return alife_.execute(each, tick_context());
        } else {
          return obey(each);
        }
      },
      command);
}

void City::carry_out_or_refuse(const CityCommand& command) {
  if (const Name refusal = execute(command); refusal != Name{}) {
    ai_events_.push_back({.type = label_of(SimEventType::refused), .detail = refusal});
  }
}

Name City::obey(const Spawn& command) {
  const Placement place{command.at, command.y, from_degrees(command.heading), command.speed};
  if (command.driver == DrivenBy::nobody) {
    commands_.spawn(command.class_, place, false, command.locked);
    return {};
  }
  return traffic_.place_car(command.class_, place, command.toward, commands_)
             ? Name{}
             : "no_open_lane_that_way";
}

Name City::obey(const SpawnDummy& command) {
  const EntityId body = commands_.spawn(SpawnCharacter{
      .place = {command.at, command.y, from_degrees(command.heading)}, .vehicle = command.in});
  for (const Item weapon : command.weapons) {
    commands_.push(Give{body, weapon});
  }
  return {};
}

Name City::obey(const Remove& command) {
  commands_.push(Despawn{command.id});
  return {};
}

Name City::obey(const ChangeHealth& command) {
  commands_.push(SetHealth{command.id, command.health});
  return {};
}

Name City::obey(const SetOffBlast& command) {
  commands_.push(Detonate{{}, {command.at, command.y}, command.radius, command.damage});
  return {};
}

Name City::obey(const ResetLevel& command) {
  const auto is_player = [&](EntityId id) { return roster_.describe(id).has_value(); };
  const SimState& state = sim_.state();
  for (const Character& each : state.characters) {
    if (!is_player(each.id)) {
      commands_.push(Despawn{each.id});
    }
  }

  for (const Vehicle& each : state.vehicles) {
    const bool has_a_player = std::ranges::any_of(players_, [&](const PlayerBody& player) {
      return sim_.character(player.body)->vehicle == each.id;
    });
    if (!has_a_player) {
      commands_.push(Despawn{each.id});
    }
  }
  const auto take_away = [&](const auto& objects) {
    for (const auto& each : objects) {
      commands_.push(Despawn{each.id});
    }
  };
  take_away(state.pieces);
  take_away(state.grenades);
  take_away(state.strips);
  police_.close_cases();
  if (command.players) {
    roster_.send_to_start(commands_);
  }
  ai_events_.push_back({.type = Name{ResetLevel::tag}});
  return {};
}

Name City::obey(const SetTraffic& command) {
  traffic_.set_cars(command.cars);
  return {};
}

Name City::obey(const SetClock& command) { return clock_.set(command, sim_.tick()); }

Name City::obey(const SwitchSignal& command) {
  const std::optional<std::uint32_t> signal = world_.signals.nearest(command.near);
  if (!signal) {
    return "no_signals";
  }
  SignalOverride change{*signal, command.to};
  if (command.seconds) {
    change.until = sim_.tick() + to_ticks(clamp(*command.seconds, 0.0F, max_seconds));
  }
  lights_.switch_to(change);
  return {};
}

}  // namespace lockstep
