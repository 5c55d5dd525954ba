// What a scenario starts with. Ids go by this order.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {
namespace {

constexpr std::size_t town_size = 100;  // buildings; with fewer, a survey is cheap when it is due
constexpr std::size_t most_surveys = 8;
constexpr float survey_radius = 75.0F;  // cells

/// The key that says where something starts, with its dot; nothing where the city chose the place.
std::string key_to_blame(const CityCommand& command, Name refusal) {
  if (const auto* dummy = std::get_if<SpawnDummy>(&command);
      dummy != nullptr && dummy->in != EntityId::none) {
    return ".in";
  }
  if (const auto* chaser = std::get_if<SpawnChaser>(&command); chaser != nullptr && !chaser->at) {
    return refusal == Name{"no_such_player"} ? ".player" : "";
  }
  if (const auto* bot = std::get_if<SpawnBot>(&command); bot != nullptr && !bot->at) {
    return "";
  }
  const auto* player = std::get_if<Join>(&command);
  return player != nullptr && !player->at ? "" : ".at";
}

}  // namespace

void City::populate() {
  for (std::size_t index = 0; index < setup_.players.size(); ++index) {
    const PlayerSetup& player = setup_.players[index];
    const auto number = static_cast<std::uint8_t>(index + 1);
    start_with(Join{number, player.vehicle, player.at, player.heading, player.y, player.on_foot,
                    player.weapons},
               item_path("players", index));
    start_with(MakeInvincible{number, player.invincible}, item_path("players", index));
  }
  after_players_ = sim_.state().clock.next_id;
  for_each_start(
      [this](const CityCommand& command, const std::string& path) { start_with(command, path); });
  commands_.begin(sim_.state().clock.next_id);
  put_out_pieces();
  sim_.apply(commands_.commands());
}

void City::set_up_anew() {
  stealth_.start_anew();
  const std::uint32_t shift = index_of(sim_.state().clock.next_id) - index_of(after_players_);
  for_each_start([&](CityCommand command, const std::string& /*path*/) {
    // A dummy's vehicle comes back under a new id.
    if (auto* dummy = std::get_if<SpawnDummy>(&command);
        dummy != nullptr && dummy->in >= after_players_) {
      dummy->in = static_cast<EntityId>(index_of(dummy->in) + shift);
    }
    carry_out_or_refuse(command);
  });
  put_out_pieces();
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
  visit_all(setup_.actors, "actors");
  visit_all(setup_.pedestrians, "pedestrians");
  visit_all(setup_.strays, "strays");
  visit_all(setup_.sentries, "sentries");
  visit_all(setup_.bots, "bots");
  visit_all(setup_.soldiers, "soldiers");
  visit_all(setup_.monsters, "monsters");
}

void City::start_with(const CityCommand& command, const std::string& path) {
  const std::vector<SimEvent>& events = sim_.state().events;
  const auto known = static_cast<std::ptrdiff_t>(events.size());
  std::vector<AiEvent> earlier = std::move(ai_events_);
  begin_turn();
  ai_events_ = std::move(earlier);
  Name refusal = execute(command);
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
    throw FieldError(path + key_to_blame(command, refusal), "it cannot start there: " + reason);
  }
}

void City::survey_ahead() {
  const bool has_chasers =
      !setup_.chasers.empty() || std::ranges::any_of(setup_.commands, [](const TimedCommand& each) {
        return std::holds_alternative<SpawnChaser>(each.do_);
      });
  if (!has_chasers || world_.level.buildings.size() < town_size) {
    return;
  }
  std::size_t surveys = 0;
  for (const Character& each : sim_.state().characters) {
    if ((roster_.describe(each.id) || chasers_.describe(each.id)) && surveys++ < most_surveys) {
      planner_.warm(sim_.pose_of(each.id)->position, survey_radius * world_.level.nav_cell);
    }
  }
}

void City::put_out_pieces() {
  for (const LevelProp& prop : world_.level.pieces) {
    commands_.spawn(SpawnProp{.prop = prop});
  }
}

}  // namespace lockstep
