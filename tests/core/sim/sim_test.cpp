#include "core/sim/sim.h"

#include <gtest/gtest.h>

#include "core/base/trig.h"
#include "tests/support/levels.h"

namespace lockstep {
namespace {

constexpr Input full_throttle{.throttle = Input::full};

/// A simulation with no AI. The first car is the one that is driven.
class Yard {
 public:
  explicit Yard(const Level& level = {}) : world_(level, {}, {}), sim(world_, {}) {}

  EntityId add(VehicleClass type, const Placement& place = {}) {
    CommandQueue queue;
    queue.begin(sim.state().clock.next_id);
    const EntityId id = queue.spawn(type, place, true).id;
    sim.apply(queue.commands());
    return id;
  }

  const Vehicle& drive(Input input, double seconds) {
    for (Tick tick = 0; tick < to_ticks(seconds); ++tick) {
      // The others let their cars roll: without any input they would hold the handbrake.
      std::vector<BodyInput> inputs;
      for (const Vehicle& each : sim.state().vehicles) {
        inputs.push_back({each.driver, inputs.empty() ? input : Input{}});
      }
      sim.step(inputs, {});
      for (const SimEvent& event : sim.state().events) {
        collisions += event.type == SimEventType::collision ? 1 : 0;
      }
    }
    return car();
  }

  [[nodiscard]] const Vehicle& car(std::size_t index = 0) const {
    return sim.state().vehicles.at(index);
  }

 private:
  World world_;

 public:
  Sim sim;
  int collisions = 0;
};

TEST(Vehicles, EveryClassLaunchesTopsOutAndBrakesAsItsNumbersSay) {
  for (std::size_t index = 0; index < names_of<VehicleClass>.size(); ++index) {
    const auto type = static_cast<VehicleClass>(index);
    SCOPED_TRACE(name_of(type));
    Yard yard;
    yard.add(type);
    const VehicleSpec& spec = yard.sim.spec(type);
    EXPECT_NEAR(yard.drive(full_throttle, tick_seconds).speed() / tick_seconds, spec.launch, 0.01F);
    const float top = yard.drive(full_throttle, 60).speed();
    EXPECT_NEAR(top, spec.top_speed, 0.05F);
    EXPECT_LE(yard.drive({.throttle = -Input::full}, 1).speed(), top - 9.0F);
  }
}

TEST(Vehicles, MoveOnlyByTheInputOfTheirOwnDriver) {
  Yard yard;
  yard.add(VehicleClass::sedan);
  yard.add(VehicleClass::sedan, {{10, 0}});
  yard.sim.step(std::array{BodyInput{yard.car(1).id, full_throttle}}, {});
  EXPECT_GT(yard.drive(full_throttle, 1).position.z, 4.0F);
  EXPECT_EQ(yard.car(1).position, (Vec2{10, 0}));
}

TEST(Vehicles, BoostPassesTheTopSpeedAndReverseIsSlow) {
  Yard yard;
  yard.add(VehicleClass::sedan);
  EXPECT_NEAR(yard.drive({.throttle = Input::full, .boost = true}, 40).speed(), 42.0F * 1.2F, 0.1F);
  EXPECT_NEAR(yard.drive({.throttle = -Input::full}, 20).speed(), -8.0F, 0.1F);
}

TEST(Vehicles, AtACrawlTheyTurnOnTheRadiusOfTheirLock) {
  Yard yard;
  yard.add(VehicleClass::sedan);
  const Vehicle& car = yard.drive({.throttle = 35, .steer = Input::full}, 10);
  EXPECT_GT(car.speed(), 0.1F);
  EXPECT_NEAR(car.speed() / car.spin, 2.8F / std::tan(0.72F), 0.1F);
}

TEST(Vehicles, GripLimitsCorneringAndTheHandbrakeLetsTheRearSlide) {
  const auto after_a_turn = [](bool handbrake) {
    Yard yard;
    yard.add(VehicleClass::sedan, {.speed = 25});
    return yard.drive({.steer = Input::full, .handbrake = handbrake}, 1);
  };
  const auto slip = [](const Vehicle& car) {
    return std::abs(angle_between(car.forward, car.velocity));
  };
  EXPECT_LE(after_a_turn(false).velocity.x, 11.0F);
  EXPECT_LT(slip(after_a_turn(false)), 0.15F);
  EXPECT_GT(slip(after_a_turn(true)), 0.5F);
}

TEST(Collisions, AWallStopsTheFastestCar) {
  Yard yard({.buildings = {{{{-20, 300}, {20, 300}, {20, 301}, {-20, 301}}}}});
  yard.add(VehicleClass::sports);
  float farthest = 0.0F;
  for (Tick tick = 0; tick < to_ticks(20); ++tick) {
    const Vehicle& car = yard.drive({.throttle = Input::full, .boost = true}, tick_seconds);
    farthest = max(farthest, car.position.z);
  }
  EXPECT_NEAR(farthest, 300.0F - 2.2F, 0.1F);
  EXPECT_TRUE(yard.car().is_wrecked()) << "so it stays where it bounced to";
  EXPECT_NEAR(yard.car().speed(), 0.0F, 0.01F);
  EXPECT_GE(yard.collisions, 1);
}

/// The farthest north that a scooter gets when it stands `gap` from a wall and is run into.
float scooter_pressed_to(VehicleClass by, float speed, float gap, float heading) {
  Yard yard({.buildings = {{{{-20, 10}, {20, 10}, {20, 30}, {-20, 30}}}}});
  yard.add(by, {.position = {0.1F, -3.0F}, .speed = speed});
  yard.add(VehicleClass::scooter, {.position = {0.0F, 9.65F - gap}, .heading = heading});
  float farthest = 0.0F;
  for (Tick tick = 0; tick < to_ticks(1.5); ++tick) {
    yard.drive({}, tick_seconds);
    farthest = max(farthest, yard.car(1).position.z);
  }
  EXPECT_GE(yard.collisions, 2) << "with the vehicle, and with the wall";
  return farthest;
}

TEST(Collisions, NothingIsPressedThroughAWall) {
  for (const float gap : {0.02F, 0.2F, 0.45F, 0.9F, 1.5F}) {
    for (const float heading : {from_degrees(90.0F), from_degrees(-90.0F)}) {
      EXPECT_LT(scooter_pressed_to(VehicleClass::box_truck, 8.0F, gap, heading), 10.0F) << gap;
      EXPECT_LT(scooter_pressed_to(VehicleClass::bus, 24.0F, gap, heading), 10.0F) << gap;
      EXPECT_LT(scooter_pressed_to(VehicleClass::sports, 40.0F, gap, heading), 10.0F) << gap;
    }
  }
}

TEST(Collisions, KeepMomentumAndCountOnce) {
  Yard yard;
  yard.add(VehicleClass::bus, {.speed = 10});
  yard.add(VehicleClass::compact, {{0, 8}});
  yard.drive({}, 0.1);
  const float momentum = 12000.0F * yard.car(0).speed() + 1050.0F * yard.car(1).speed();
  EXPECT_NEAR(momentum, 12000.0F * 10.0F, 800.0F)
      << "less what a tenth of a second of rolling takes";
  EXPECT_GT(yard.car(1).speed(), yard.car(0).speed());
  yard.drive(full_throttle, 0.4);
  EXPECT_EQ(yard.collisions, 1);
}

TEST(Collisions, AHitOnTheRearQuarterSpinsACar) {
  Yard yard;
  yard.add(VehicleClass::suv, {{-5, -1.8F}, 0, 0.5F * pi, 15});
  yard.add(VehicleClass::sedan);
  yard.drive({}, 1.5);
  EXPECT_LT(yard.car(1).heading, -1.0F);
}

TEST(Surfaces, ACarCrossesABridgeOrATunnelPastWhatIsOnTheGround) {
  for (const float deck : {6.0F, -6.0F}) {
    Yard yard(levels::flyover(deck));
    yard.add(VehicleClass::sedan, {{-145, -1.75F}, 0, 0.5F * pi, 10});
    yard.add(VehicleClass::bus, {{1.75F, 0}});
    while (yard.car().position.x < 1.75F && yard.collisions == 0) {
      yard.drive({.throttle = 60}, 0.1);
    }
    EXPECT_EQ(yard.car().y, deck);
    EXPECT_EQ(yard.car(1).y, 0.0F);
    EXPECT_EQ(yard.drive({.throttle = 60}, 20).y, 0.0F);
    EXPECT_EQ(yard.collisions, 0);
  }
}

TEST(Surfaces, ACarThatLeavesABridgeFalls) {
  Yard yard(levels::flyover(6.0F));
  yard.add(VehicleClass::sedan, {{-50, 0}, 6, 0, 10});
  EXPECT_TRUE(yard.drive({}, 1.2).airborne);
  EXPECT_EQ(yard.drive({}, 1).y, 0.0F);
  EXPECT_FALSE(yard.car().airborne);
}

TEST(Commands, AreRefusedWithTheirReason) {
  Yard yard({.buildings = {{{{20, 20}, {60, 20}, {60, 60}, {20, 60}}}}});
  const EntityId first = yard.add(VehicleClass::sedan);
  const auto answer = [&](const SimCommand& command) {
    yard.sim.step({}, std::array{command});
    return yard.sim.state().events.at(0).refusal;
  };
  EXPECT_EQ(answer(SpawnVehicle{first, {}, {{9, 0}}}), Refusal::id_in_use);
  EXPECT_EQ(answer(SpawnVehicle{EntityId{10}, {}, {{40, 40}}}), Refusal::inside_a_building);
  EXPECT_EQ(answer(SpawnVehicle{EntityId{11}, {}, {{1, 1}}}), Refusal::on_a_vehicle);
  EXPECT_EQ(answer(Place{first, {{1e9F, 0}}}), Refusal::out_of_range);
  EXPECT_EQ(answer(Despawn{EntityId{10}}), Refusal::no_such_entity);
  EXPECT_EQ(answer(Despawn{first}), Refusal::none);
  EXPECT_TRUE(yard.sim.state().characters.empty());
}

}  // namespace
}  // namespace lockstep
