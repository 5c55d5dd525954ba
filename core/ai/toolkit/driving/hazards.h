#pragma once

// What a driver must not hit, and where each of those things is likely to be.

#include <span>
#include <vector>

#include "core/ai/toolkit/driving/driving.h"

namespace lockstep {

/// What other drivers are assumed to do.
enum class Forecast : std::uint8_t {
  steady,   ///< they carry on, and are followed at a time gap
  braking,  ///< they may also brake fully at once
};

/// A driver's car at some moment of an imagined future.
struct FutureBody {
  Box box;
  float y = 0.0F;      ///< m
  float speed = 0.0F;  ///< m/s, unsigned
  float time = 0.0F;   ///< s from now
  float care = 1.0F;   ///< the share of its usual margins that it keeps
};

/// The vehicles, people, spike strips, walls and closed areas around a car.
class Hazards {
 public:
  /// Gathers what the car could meet within `reach` metres and `seconds`.
  Hazards(const Vehicle& car, const DriveGoal& goal, const DriveStyle& style, float reach,
          float seconds, const NavContext& nav);

  /// Returns whether the car would be too near to anything.
  [[nodiscard]] bool conflict(const FutureBody& body, Forecast forecast) const {
    return meets_vehicle(body, forecast) || meets_person(body) || meets_fixture(body);
  }

  [[nodiscard]] bool meets_person(const FutureBody& body) const;

  /// Returns whether a car that has stopped there would lack the room to steer out.
  [[nodiscard]] bool hems_in(const FutureBody& body) const;

 private:
  struct OtherVehicle {
    Box box;
    Vec2 velocity;
    float y;
    float speed;   ///< m/s
    float spin;    ///< rad/s
    float brake;   ///< m/s²
    float accel;   ///< m/s² that it may put on
    float margin;  ///< m to keep from it at a crawl
    bool is_target;
  };

  void gather_vehicles(const Vehicle& car, const DriveGoal& goal, const DriveStyle& style,
                       float reach, float seconds);
  [[nodiscard]] Box predict(const OtherVehicle& other, float time, Forecast forecast) const;
  [[nodiscard]] bool meets_vehicle(const FutureBody& body, Forecast forecast) const;
  [[nodiscard]] bool meets_fixture(const FutureBody& body) const;
  [[nodiscard]] float berth_of(const FutureBody& body) const;

  const Sim& sim_;
  const SwerveTuning& tuning_;
  std::vector<OtherVehicle> vehicles_;
  std::vector<const Character*> people_;
  std::vector<const SpikeStrip*> strips_;
  std::vector<Disc> closed_;
  float wall_margin_;  ///< m
};

}  // namespace lockstep
