// Routes each command to the director that owns it, and executes the city's own.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {

Name City::execute(CityCommand command) {
  const std::size_t first = commands_.commands().size();
  return std::visit(
      [&]<class Command>(Command& each) {
        names_.resolve_ids(each);
        Name refusal;
        using Owner = AllDirectors::OwnerOf<Command>;
        if constexpr (std::is_void_v<Owner>) {
          refusal = this->execute_own(each);
        } else {
          refusal = this->director<Owner>().execute(each, tick_context());
        }
        if constexpr (requires { each.name; }) {
          name_spawned(each.name, first);
        }
        return refusal;
      },
      command);
}

void City::name_spawned(const Name& name, std::size_t first) {
  if (name == Name{}) {
    return;
  }
  const auto parts = name_parts(name, std::span(commands_.commands()).subspan(first));
  if (!parts.empty()) {
    names_.bind(name, parts);
  }
  for (const auto& [id, part] : parts) {
    ai_events_.push_back({.type = event_type::named, .subject = id, .detail = part});
  }
}

void City::execute_or_report(const CityCommand& command) {
  if (const Name refusal = execute(command); refusal != Name{}) {
    ai_events_.push_back({.type = label_of(SimEventType::refused), .detail = refusal});
  }
}

Name City::execute_own(const SpawnDummy& command) {
  const EntityId body = commands_.spawn(SpawnCharacter{
      .place = {command.at, command.y, from_degrees(command.heading)}, .vehicle = command.in});
  for (const Item weapon : command.weapons) {
    commands_.push(Give{body, weapon});
  }
  return {};
}

Name City::execute_own(const Remove& command) {
  commands_.push(Despawn{command.id});
  return {};
}

Name City::execute_own(const ChangeHealth& command) {
  commands_.push(SetHealth{command.id, command.health});
  return {};
}

Name City::execute_own(const TriggerBlast& command) {
  commands_.push(Detonate{{}, {command.at, command.y}, command.radius, command.damage});
  return {};
}

Name City::execute_own(const ResetLevel& command) {
  const auto is_player = [&](EntityId id) { return roster().describe(id).has_value(); };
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
  const auto despawn_all = [&](const auto& objects) {
    for (const auto& each : objects) {
      commands_.push(Despawn{each.id});
    }
  };
  despawn_all(state.pieces);
  despawn_all(state.grenades);
  despawn_all(state.strips);
  for (Director* each : tick_order_) {
    each->on_reset();
  }
  if (command.players) {
    roster().reset_players(commands_);
  }
  ai_events_.push_back({.type = Name{ResetLevel::tag}});
  return {};
}

Name City::execute_own(const SetClock& command) { return clock_.set(command, sim_.tick()); }

}  // namespace lockstep
