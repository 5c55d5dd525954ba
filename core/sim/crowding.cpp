#include "core/sim/crowding.h"

namespace lockstep {
namespace {

constexpr float crowding_reach = 16.0F;  // m each way
constexpr std::size_t max_characters_near = 2000;
constexpr std::size_t max_vehicles_near = 500;

// GCOVR_EXCL_START: refuses a scenario that starts too crowded
std::string crowding_text(std::size_t limit, const std::string& what) {
  return std::to_string(limit) + " " + what +
         " are already in the square of 32 m around it, which is the limit; spread them out";
}
// GCOVR_EXCL_STOP

}  // namespace

bool is_too_crowded(const Sim& sim, const SpawnCharacter& command) {
  std::size_t count = 0;
  if (command.vehicle == EntityId::none && sim.on_foot_indices().size() >= max_characters_near) {
    sim.on_foot_near(bounds_around(command.place.position, crowding_reach),
                     [&](const Character& /*body*/) { ++count; });
  }
  return count >= max_characters_near;
}

bool is_too_crowded(const Sim& sim, const SpawnVehicle& command) {
  std::size_t count = 0;
  if (sim.state().vehicles.size() >= max_vehicles_near) {
    sim.vehicles_near(bounds_around(command.place.position, crowding_reach),
                      [&](const Vehicle& /*car*/) { ++count; });
  }
  return count >= max_vehicles_near;
}

// GCOVR_EXCL_START: refuses a scenario that starts too crowded
std::optional<std::string> explain_crowding(const Sim& sim, std::span<const SimCommand> commands) {
  for (const SimCommand& command : commands) {
    if (const auto* body = std::get_if<SpawnCharacter>(&command);
        body != nullptr && is_too_crowded(sim, *body)) {
      return crowding_text(max_characters_near, "characters");
    }
    if (const auto* car = std::get_if<SpawnVehicle>(&command);
        car != nullptr && is_too_crowded(sim, *car)) {
      return crowding_text(max_vehicles_near, "vehicles");
    }
  }
  return std::nullopt;
}
// GCOVR_EXCL_STOP

}  // namespace lockstep
