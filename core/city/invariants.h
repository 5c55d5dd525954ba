#pragma once

#include <map>
#include <string>

#include "core/city/city.h"
#include "core/contract/game.h"

namespace lockstep {

/// What must hold in the city whatever anyone does. docs/reference/sweep.md lists the rules.
class CityInspector final : public InvariantChecker {
 public:
  explicit CityInspector(const City& city) : city_(city), sim_(city.sim()) {}

  std::optional<Violation> inspect(const Observation& seen) override;

 private:
  /// What is remembered of a vehicle, or of someone on foot.
  struct Trail {
    Tick seen = 0;
    Vec2 position;
    float speed = 0.0F;
    Tick pushed = 0;  ///< when something other than its own means last moved it
    Tick clear = 0;   ///< when it was last in no vehicle
    Vec2 stand;       ///< where it has been since `moved`
    Tick moved = 0;
  };

  void note_pushes();
  void check_vehicle(const Vehicle& car);
  void check_afoot(const Character& body);
  Trail& check_motion(EntityId id, Vec2 position, Vec2 velocity, float means);
  void check_progress(const Vehicle& car, Trail& trail);
  void check_seats();
  void check_references();
  void note(const char* rule, EntityId id, const std::string& what);

  const City& city_;
  const Sim& sim_;
  std::map<EntityId, Trail> trails_;
  std::map<EntityId, Tick> missing_since_;
  std::optional<Violation> found_;
};

}  // namespace lockstep
