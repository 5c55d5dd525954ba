#pragma once

#include <map>
#include <string>

#include "core/city/city.h"
#include "core/contract/game.h"

namespace lockstep {

/// Checks what must hold in the city whatever the players do, including each director's invariants.
/// docs/reference/sweep.md lists the rules.
class CityInvariantChecker final : public InvariantChecker {
 public:
  explicit CityInvariantChecker(const City& city);

  std::optional<Violation> inspect(const Observation& seen) override;

 private:
  /// The recent past of a vehicle, or of a character on foot.
  struct History {
    Tick seen = 0;
    Vec2 position;
    float speed = 0.0F;
    Tick pushed = 0;  ///< when something else last pushed it
    Tick clear = 0;   ///< when it last overlapped no vehicle
  };

  void record_pushes();
  void check_vehicle(const Vehicle& car);
  void check_on_foot(const Character& body);
  History& check_motion(EntityId id, Vec2 position, Vec2 velocity, float max_own_speed);

  void check_seats();
  void check_references();
  void report(const char* rule, EntityId id, const std::string& what);

  const City& city_;
  const Sim& sim_;
  std::vector<InvariantCheck> director_checks_;
  std::map<EntityId, History> histories_;
  std::map<EntityId, Tick> missing_since_;
  std::optional<Violation> found_;
};

}  // namespace lockstep
