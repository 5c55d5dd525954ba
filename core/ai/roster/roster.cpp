#include "core/ai/roster/roster.h"

#include <algorithm>
#include <utility>

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float elbow_room = 10.0F;  // m around a starting place

bool is_spoken_for(Vec2 place, const CommandQueue& queued) {
  return std::any_of(queued.commands().begin(), queued.commands().end(),
                     [&](const SimCommand& command) {
                       const auto* spawn = std::get_if<SpawnVehicle>(&command);
                       return spawn != nullptr && within(spawn->place.position, place, elbow_room);
                     });
}

}  // namespace

Player* Roster::find(std::uint8_t number) {
  const auto found = std::find_if(players.begin(), players.end(),
                                  [&](const Player& player) { return player.number == number; });
  return found != players.end() ? &*found : nullptr;
}

bool Roster::drives(EntityId vehicle) const {
  return std::any_of(players.begin(), players.end(),
                     [&](const Player& player) { return player.vehicle == vehicle; });
}

Placement Roster::starting_place(VehicleClass type, const CommandQueue& queued) const {
  const std::span<const Track> lanes = sim_.world().tracks.lanes();
  Vec2 middle;  // of the junctions, which lie thickest in the town
  const std::vector<Junction>& junctions = sim_.world().plan.junctions;
  for (const Junction& junction : junctions) {
    middle += junction.centre * (1.0F / static_cast<float>(junctions.size()));
  }
  Placement best;
  std::pair least(true, endless);
  for (const Track& lane : lanes) {
    const LinePoint point = lane.line.at(lerp(lane.stretch.from, lane.stretch.to, 0.25F));
    const Placement place{point.at, lane.height_at(point.along), heading_of(point.direction)};
    // A lane with room to get going is better than any short one.
    const std::pair rank(lane.stretch.to - lane.stretch.from <= 3.0F * elbow_room,
                         distance(point.at, middle));
    const Box room{point.at, point.direction, 2.0F * elbow_room, 1.0F};
    if (rank < least && lane.open.car && lane.from_kerb == 0 && !is_spoken_for(point.at, queued) &&
        sim_.vehicle_touching(room, place.y, {}) == nullptr &&
        sim_.check(type, place, {}) == Refusal::none) {
      least = rank;
      best = place;
    }
  }
  return best;
}

void Roster::join(std::uint8_t number, VehicleClass type, const Placement& place,
                  CommandQueue& commands) {
  const SpawnVehicle spawn = commands.spawn(type, place, true);
  players.push_back({number, spawn.driver, spawn.id});
}

void Roster::report(std::vector<BodyInput>& inputs, std::vector<Vec2>& places) const {
  for (const Player& player : players) {
    inputs.push_back({player.body, player.input});
    if (const Vehicle* vehicle = sim_.vehicle(player.vehicle)) {
      places.push_back(vehicle->position);
    }
  }
}

void Roster::settle() {
  std::erase_if(players,
                [&](const Player& player) { return sim_.vehicle(player.vehicle) == nullptr; });
}

}  // namespace lockstep
