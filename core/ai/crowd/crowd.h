#pragma once

#include <optional>
#include <vector>

#include "core/ai/crowd/casting.h"
#include "core/ai/crowd/dog.h"
#include "core/ai/crowd/orders.h"
#include "core/ai/toolkit/schedule/game_clock.h"

namespace lockstep {

/// Who comes out has a stream of its own, so that it is the same people with dogs as without.
struct CrowdState {
  Random casting;
  Random whims;
  Random canine;
  std::uint32_t wanted = 0;
  std::vector<Pedestrian> people;  ///< in the order of their ids
  std::vector<Dog> dogs;           ///< likewise
  std::vector<ShutDoor> shut;
  LOCKSTEP_FIELDS(casting, whims, canine, wanted, people, dogs, shut)
};

struct CrowdTunings {
  const PavementTuning& pavements;
  const CrowdTuning& crowd;
  const StrollTuning& stroll;
  const DogTuning& dogs;
};

/// The director of the pedestrians and the dogs: it brings them out, runs them and takes them away.
class Crowd {
 public:
  Crowd(const NavContext& nav, const GameClock& clock, const CrowdSetup& setup,
        const CrowdTunings& tuning, std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name execute(const SetCrowd& order, const TickContext& context);
  Name execute(const SpawnPedestrian& order, const TickContext& context);
  Name execute(const SpawnStray& order, const TickContext& context);

  void decide(const TickContext& context);

  /// After the step: forgets those whose bodies are gone.
  void settle();

  /// Throws `Error` unless restored state fits the simulation's and this build's pavements.
  void check_restored();

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<CrowdState> state;  ///< empty until there is any crowd

 private:
  /// Lays the pavements when they are first needed.
  Street street();
  CrowdState& ensure_state();

  void add_person(Cast cast, CommandQueue& commands);
  EntityId add_dog(Dog mind, const Placement& place, CommandQueue& commands);
  void keep_people(const Street& around, const TickContext& context);
  void keep_dogs(const Street& around, const TickContext& context);
  void send_off(const Pedestrian& person, CommandQueue& commands);
  /// Whether it is too far from everybody, or has lain dead long enough where nobody is near.
  [[nodiscard]] bool is_forgotten(const Character& body, bool ambient,
                                  const TickContext& context) const;
  [[nodiscard]] std::uint32_t people_wanted(const Street& around) const;
  [[nodiscard]] CrowdScene scene_of(const Street& around, const TickContext& context) const;

  const NavContext& nav_;
  const GameClock& clock_;
  CrowdSetup setup_;
  CrowdTunings tuning_;
  std::uint64_t seed_;
  std::optional<Pavements> pavements_;
  std::optional<PavementRoutes> routes_;
};

}  // namespace lockstep
