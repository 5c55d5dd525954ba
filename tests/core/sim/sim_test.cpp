#include "core/sim/sim.h"

#include <gtest/gtest.h>

#include "core/base/trig.h"
#include "tests/support/levels.h"

namespace lockstep {
namespace {

constexpr Input full_throttle{.throttle = Input::full};

/// A simulation with no AI. The first car is the one that is driven.
class TestSim {
 public:
  explicit TestSim(const Level& level = {}) : world_(level, {}, {}), sim(world_, {}) {}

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
    TestSim test;
    test.add(type);
    const VehicleSpec& spec = test.sim.spec(type);
    EXPECT_NEAR(test.drive(full_throttle, tick_seconds).speed() / tick_seconds, spec.launch, 0.01F);
    const float top = test.drive(full_throttle, 60).speed();
    EXPECT_NEAR(top, spec.top_speed, 0.05F);
    EXPECT_LE(test.drive({.throttle = -Input::full}, 1).speed(), top - 9.0F);
  }
}

TEST(Vehicles, MoveOnlyByTheInputOfTheirOwnDriver) {
  TestSim test;
  test.add(VehicleClass::sedan);
  test.add(VehicleClass::sedan, {{10, 0}});
  test.sim.step(std::array{BodyInput{test.car(1).id, full_throttle}}, {});
  EXPECT_GT(test.drive(full_throttle, 1).position.z, 4.0F);
  EXPECT_EQ(test.car(1).position, (Vec2{10, 0}));
}

TEST(Vehicles, BoostPassesTheTopSpeedAndReverseIsSlow) {
  TestSim test;
  test.add(VehicleClass::sedan);
  EXPECT_NEAR(test.drive({.throttle = Input::full, .boost = true}, 40).speed(), 42.0F * 1.2F, 0.1F);
  EXPECT_NEAR(test.drive({.throttle = -Input::full}, 20).speed(), -8.0F, 0.1F);
}

TEST(Vehicles, AtACrawlTheyTurnOnTheRadiusOfTheirLock) {
  TestSim test;
  test.add(VehicleClass::sedan);
  const Vehicle& car = test.drive({.throttle = 35, .steer = Input::full}, 10);
  EXPECT_GT(car.speed(), 0.1F);
  EXPECT_NEAR(car.speed() / car.spin, 2.8F / std::tan(0.72F), 0.1F);
}

TEST(Vehicles, GripLimitsCorneringAndTheHandbrakeLetsTheRearSlide) {
  const auto after_a_turn = [](bool handbrake) {
    TestSim test;
    test.add(VehicleClass::sedan, {.speed = 25});
    return test.drive({.steer = Input::full, .handbrake = handbrake}, 1);
  };
  const auto slip = [](const Vehicle& car) {
    return std::abs(angle_between(car.forward, car.velocity));
  };
  EXPECT_LE(after_a_turn(false).velocity.x, 11.0F);
  EXPECT_LT(slip(after_a_turn(false)), 0.15F);
  EXPECT_GT(slip(after_a_turn(true)), 0.5F);
}

TEST(Collisions, AWallStopsTheFastestCar) {
  TestSim test({.buildings = {{{{-20, 300}, {20, 300}, {20, 301}, {-20, 301}}}}});
  test.add(VehicleClass::sports);
  float farthest = 0.0F;
  for (Tick tick = 0; tick < to_ticks(20); ++tick) {
    const Vehicle& car = test.drive({.throttle = Input::full, .boost = true}, tick_seconds);
    farthest = max(farthest, car.position.z);
  }
  EXPECT_NEAR(farthest, 300.0F - 2.2F, 0.1F);
  EXPECT_TRUE(test.car().is_wrecked()) << "so it stays where it bounced to";
  EXPECT_NEAR(test.car().speed(), 0.0F, 0.01F);
  EXPECT_GE(test.collisions, 1);
}

/// Returns how far north a scooter gets when it stands `gap` from a wall and is rammed.
float scooter_pressed_to(VehicleClass by, float speed, float gap, float heading) {
  TestSim test({.buildings = {{{{-20, 10}, {20, 10}, {20, 30}, {-20, 30}}}}});
  test.add(by, {.position = {0.1F, -3.0F}, .speed = speed});
  test.add(VehicleClass::scooter, {.position = {0.0F, 9.65F - gap}, .heading = heading});
  float farthest = 0.0F;
  for (Tick tick = 0; tick < to_ticks(1.5); ++tick) {
    test.drive({}, tick_seconds);
    farthest = max(farthest, test.car(1).position.z);
  }
  EXPECT_GE(test.collisions, 2) << "with the vehicle, and with the wall";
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
  TestSim test;
  test.add(VehicleClass::bus, {.speed = 10});
  test.add(VehicleClass::compact, {{0, 8}});
  test.drive({}, 0.1);
  const float momentum = 12000.0F * test.car(0).speed() + 1050.0F * test.car(1).speed();
  EXPECT_NEAR(momentum, 12000.0F * 10.0F, 800.0F)
      << "less what a tenth of a second of rolling takes";
  EXPECT_GT(test.car(1).speed(), test.car(0).speed());
  test.drive(full_throttle, 0.4);
  EXPECT_EQ(test.collisions, 1);
}

TEST(Collisions, AHitOnTheRearQuarterSpinsACar) {
  TestSim test;
  test.add(VehicleClass::suv, {{-5, -1.8F}, 0, 0.5F * pi, 15});
  test.add(VehicleClass::sedan);
  test.drive({}, 1.5);
  EXPECT_LT(test.car(1).heading, -1.0F);
}

TEST(Surfaces, ACarCrossesABridgeOrATunnelPastWhatIsOnTheGround) {
  for (const float deck : {6.0F, -6.0F}) {
    TestSim test(levels::flyover(deck));
    test.add(VehicleClass::sedan, {{-145, -1.75F}, 0, 0.5F * pi, 10});
    test.add(VehicleClass::bus, {{1.75F, 0}});
    while (test.car().position.x < 1.75F && test.collisions == 0) {
      test.drive({.throttle = 60}, 0.1);
    }
    EXPECT_EQ(test.car().y, deck);
    EXPECT_EQ(test.car(1).y, 0.0F);
    EXPECT_EQ(test.drive({.throttle = 60}, 20).y, 0.0F);
    EXPECT_EQ(test.collisions, 0);
  }
}

TEST(Surfaces, AParapetHoldsACarOnABridgeAndOneBeyondItFalls) {
  TestSim test(levels::flyover(6.0F));
  test.add(VehicleClass::sedan, {{-50, 9}, 6, 0, 10});
  test.add(VehicleClass::sedan, {{-40, 0}, 6, 0, 10});
  EXPECT_TRUE(test.drive({}, 0.6).airborne);
  EXPECT_EQ(test.drive({}, 1).y, 0.0F);
  EXPECT_FALSE(test.car().airborne);
  EXPECT_EQ(test.car(1).y, 6.0F);
}

TEST(Commands, AreRefusedWithTheirReason) {
  TestSim test({.buildings = {{{{20, 20}, {60, 20}, {60, 60}, {20, 60}}}}});
  const EntityId first = test.add(VehicleClass::sedan);
  const auto answer = [&](const SimCommand& command) {
    test.sim.step({}, std::array{command});
    return test.sim.state().events.at(0).refusal;
  };
  EXPECT_EQ(answer(SpawnVehicle{first, {}, {{9, 0}}}), Refusal::id_in_use);
  EXPECT_EQ(answer(SpawnVehicle{EntityId{10}, {}, {{40, 40}}}), Refusal::inside_a_building);
  EXPECT_EQ(answer(SpawnVehicle{EntityId{11}, {}, {{1, 1}}}), Refusal::on_a_vehicle);
  EXPECT_EQ(answer(Place{first, {{1e9F, 0}}}), Refusal::out_of_range);
  EXPECT_EQ(answer(Despawn{EntityId{10}}), Refusal::no_such_entity);
  EXPECT_EQ(answer(Despawn{first}), Refusal::none);
  EXPECT_TRUE(test.sim.state().characters.empty());
}

}  // namespace
}  // namespace lockstep
