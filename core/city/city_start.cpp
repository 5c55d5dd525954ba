// What a scenario starts with. Ids go by this order.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {

void City::populate() {
  for (std::size_t index = 0; index < setup_.players.size(); ++index) {
    const PlayerSetup& player = setup_.players[index];
    const auto number = static_cast<std::uint8_t>(index + 1);
    start_with(Join{number, player.vehicle, player.at, player.heading, player.y, player.on_foot,
                    player.weapons},
               item_path("players", index));
    start_with(MakeInvincible{number, player.invincible}, item_path("players", index));
  }
  for_each_start(
      [this](const CityCommand& command, const std::string& path) { start_with(command, path); });
  commands_.begin(sim_.state().clock.next_id);
  put_out_pieces();
  sim_.apply(commands_.commands());
}

void City::for_each_start(
    const std::function<void(const CityCommand&, const std::string&)>& visit) const {
  const auto visit_all = [&](const auto& commands, const std::string& key) {
    for (std::size_t index = 0; index < commands.size(); ++index) {
      visit(commands[index], item_path(key, index));
    }
  };
  visit_all(setup_.vehicles, "vehicles");
  visit_all(setup_.dummies, "dummies");
  visit_all(setup_.chasers, "chasers");
}

void City::start_with(const CityCommand& command, const std::string& path) {
  const std::vector<SimEvent>& events = sim_.state().events;
  const auto known = static_cast<std::ptrdiff_t>(events.size());
  std::vector<Notice> earlier = std::move(notices_);
  begin_turn();
  notices_ = std::move(earlier);
  Name refusal = carry_out(command);
  sim_.apply(commands_.commands());
  const auto refused = std::find_if(events.begin() + known, events.end(), [](const SimEvent& each) {
    return each.type == SimEventType::refused;
  });
  if (refusal == Name{} && refused != events.end()) {
    refusal = label_of(refused->refusal);
  }
  if (refusal != Name{}) {
    std::string reason(refusal.view());
    std::replace(reason.begin(), reason.end(), '_', ' ');
    throw FieldError(path + ".at", "it cannot start there: " + reason);
  }
}

void City::put_out_pieces() {
  for (const LevelPiece& piece : world_.level.pieces) {
    commands_.spawn(SpawnPiece{.piece = piece});
  }
}

}  // namespace lockstep
