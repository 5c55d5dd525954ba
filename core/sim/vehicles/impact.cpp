#include "core/sim/vehicles/impact.h"

namespace lockstep {
namespace {

/// A rigid body's response at the contact point.
class ContactBody {
 public:
  ContactBody(ImpactBody side, Vec2 point) : vehicle_(side.vehicle) {
    if (vehicle_ != nullptr) {
      arm_ = point - vehicle_->position;
    }
    if (side.spec != nullptr) {
      inverse_mass_ = 1.0F / side.spec->mass;
      inverse_inertia_ = inverse_mass_ / square(0.5F * side.spec->wheelbase);
    }
  }

  [[nodiscard]] float inverse_mass() const { return inverse_mass_; }

  [[nodiscard]] Vec2 velocity() const {
    return vehicle_ == nullptr ? Vec2{} : vehicle_->velocity + right_of(arm_) * vehicle_->spin;
  }

  /// Returns the inverse effective mass: the speed that the point gains along `direction` per unit
  /// impulse.
  [[nodiscard]] float inverse_effective_mass(Vec2 direction) const {
    return inverse_mass_ + inverse_inertia_ * square(cross(arm_, direction));
  }

  void push(Vec2 impulse) {
    if (vehicle_ != nullptr) {
      vehicle_->velocity += impulse * inverse_mass_;
      vehicle_->spin += cross(arm_, impulse) * inverse_inertia_;
    }
  }

  void shift(Vec2 offset) {
    if (vehicle_ != nullptr) {
      vehicle_->position += offset * inverse_mass_;
    }
  }

 private:
  Vehicle* vehicle_;
  Vec2 arm_;
  float inverse_mass_ = 0.0F;
  float inverse_inertia_ = 0.0F;
};

}  // namespace

float resolve_impact(ImpactBody a, ImpactBody b, const Penetration& touch,
                     const PhysicsTuning& physics) {
  ContactBody first(a, touch.point);
  ContactBody second(b, touch.point);
  const auto trade = [&](Vec2 impulse) {
    first.push(-impulse);
    second.push(impulse);
  };

  const Vec2 apart = touch.normal * (touch.depth / (first.inverse_mass() + second.inverse_mass()));
  first.shift(-apart);
  second.shift(apart);

  const float closing = dot(first.velocity() - second.velocity(), touch.normal);
  if (closing <= 0.0F) {
    return 0.0F;
  }
  const float hit =
      (1.0F + physics.bounce) * closing /
      (first.inverse_effective_mass(touch.normal) + second.inverse_effective_mass(touch.normal));
  trade(touch.normal * hit);

  const Vec2 along = right_of(touch.normal);
  const float sliding = dot(first.velocity() - second.velocity(), along);
  trade(along * approach(0.0F,
                         sliding / (first.inverse_effective_mass(along) +
                                    second.inverse_effective_mass(along)),
                         physics.scrape * hit));
  return closing;
}

}  // namespace lockstep
