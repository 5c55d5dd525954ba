#include "tools/city/commands/player_status.h"

#include <algorithm>
#include <set>

namespace lockstep {
namespace {

/// Returns the record that a director keeps of a player, or null. `list` is a member of its state.
template <class Owner, class State, class Record>
const Record* record_kept_by(const City& city, std::vector<Record> State::*list, EntityId body) {
  const std::optional<State>& state = city.director<Owner>().state;
  if (!state) {
    return nullptr;
  }
  const auto found = std::ranges::find((*state).*list, body, &Record::id);
  return found != ((*state).*list).end() ? &*found : nullptr;
}

}  // namespace

PlayerStatus status_of(const roster::Player& player, const City& city) {
  const Sim& sim = city.sim();
  const Character& body = *sim.character(player.body);
  PlayerStatus status{.number = player.number,
                      .body = body.id,
                      .is_passenger = body.is_seated() && !body.is_driving(),
                      .is_invincible = body.traits.invincible,
                      .health = body.health,
                      .weapons = {body.pockets.begin(), body.pockets.end()},
                      .slot = body.slot};
  if (const Vehicle* car = sim.vehicle(body.vehicle)) {
    status.vehicle_health = car->health / sim.tuning().damage.health;
  }
  if (const auto* suspect =
          record_kept_by<police::PoliceDirector>(city, &police::PoliceState::suspects, body.id)) {
    const bool is_seen = suspect->seen_at && *suspect->seen_at + 1 == sim.tick();
    status.wanted = {suspect->stars, suspect->heat, is_seen && suspect->stars > 0, suspect->arrests,
                     suspect->fine};
  }
  if (const auto* intruder = record_kept_by<stealth::StealthDirector>(
          city, &stealth::StealthState::intruders, body.id)) {
    status.stealth = {intruder->seen, intruder->alarms, intruder->kills};
  }
  return status;
}

Name door_obstacle(const Character& body, Action action, const Sim& sim) {
  const bool gets_out = action == Action::get_out && body.is_seated();
  const bool gets_in = (action == Action::get_in || action == Action::ride) && body.foot;
  if (!gets_out && !gets_in) {
    return {};
  }
  if (!body.is_up()) {
    return "player_is_down";
  }
  if (gets_in) {
    return "no_seat_in_reach";
  }
  const bool is_slow =
      within(sim.vehicle(body.vehicle)->velocity, {}, from_kmh(sim.tuning().seats.bail_out));
  return is_slow ? Name{"door_is_blocked"} : Name{"too_fast"};
}

std::vector<std::string> road_names(const World& world) {
  std::set<std::string> names;
  for (const Track& lane : world.tracks.lanes()) {
    if (lane.from_kerb == 0) {
      names.insert(world.plan.roads[lane.road].name);
    }
  }
  names.erase("");
  return {names.begin(), names.end()};
}

}  // namespace lockstep
