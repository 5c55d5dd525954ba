// The walker and the driver, on a simulation with no brains.

#include <gtest/gtest.h>

#include "core/ai/toolkit/driving/car_controls.h"
#include "core/ai/toolkit/driving/driving.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "tests/core/ai/toolkit/obstacle_course.h"

namespace lockstep {
namespace {

struct TestSim {
  explicit TestSim(const Level& level)
      : world(course::world_of(level)), sim(world, {}), planner(world, tuning.nav) {}

  EntityId person(Vec2 at) {
    queue.begin(sim.state().clock.next_id);
    const EntityId id = queue.spawn(SpawnCharacter{.place = {at}});
    sim.apply(queue.commands());
    return id;
  }

  EntityId car(Vec2 at, float degrees, float speed = 0, VehicleClass type = VehicleClass::sedan) {
    queue.begin(sim.state().clock.next_id);
    const EntityId id = queue.spawn(type, {at, 0, from_degrees(degrees), speed}, true).id;
    sim.apply(queue.commands());
    return id;
  }

  /// Steps until `done`, with the inputs that `think` adds. Returns the seconds taken.
  template <class Think, class Done>
  double run(double most_seconds, Think think, Done done) {
    const Tick start = sim.tick();
    while (sim.tick() - start < to_ticks(most_seconds) && !done()) {
      inputs.clear();
      planner.begin_tick();
      think();
      sim.step(inputs, {});
      for (const SimEvent& event : sim.state().events) {
        collisions += event.type == SimEventType::collision ? 1 : 0;
      }
    }
    return to_seconds(sim.tick() - start);
  }

  double walk_until_there(EntityId id, Point3 goal, const WalkStyle& style) {
    const Character& body = *sim.character(id);
    const auto think = [&] {
      inputs.push_back({id, walk_to(walk, body, goal, style, nav)});
      if (remedies.empty() || remedies.back() != walk.headway.remedy) {
        remedies.push_back(walk.headway.remedy);
      }
    };
    return run(40, think, [&] { return distance(body.foot->feet(), goal) < 0.4F; });
  }

  void steer(EntityId id, const DriveGoal& goal, const DriveStyle& style) {
    const Vehicle& own = *sim.vehicle(id);
    inputs.push_back({own.driver, drive_to(drive, own, goal, style, nav)});
    if (manoeuvres.empty() || manoeuvres.back() != drive.manoeuvre) {
      manoeuvres.push_back(drive.manoeuvre);
    }
  }

  double drive_until_there(EntityId id, Vec2 goal, const DriveStyle& style = {}) {
    const Vehicle& own = *sim.vehicle(id);
    return run(
        40, [&] { steer(id, {{goal}}, style); },
        [&] { return within(own.position, goal, 2) && std::abs(own.speed()) < 0.1F; });
  }

  /// The target holds its speed and its wheel.
  template <class Done>
  double chase(EntityId id, EntityId quarry, float gap, const DriveStyle& style, double seconds,
               Done done) {
    const Vehicle& target = *sim.vehicle(quarry);
    const float speed = target.speed();
    const auto think = [&] {
      steer(id, {{target.position}, target.velocity, gap, quarry}, style);
      inputs.push_back({target.driver, pedals_for(speed - target.speed(), 1, target,
                                                  sim.spec(target.class_), sim.physics())});
    };
    return run(seconds, think, done);
  }

  [[nodiscard]] auto times(Manoeuvre manoeuvre) const {
    return std::count(manoeuvres.begin(), manoeuvres.end(), manoeuvre);
  }

  World world;
  MovementTuning tuning;
  Sim sim;
  Planner planner;
  NavContext nav{sim, planner, tuning};
  CommandQueue queue;
  std::vector<BodyInput> inputs;
  WalkState walk;
  DriveState drive;
  std::vector<UnstuckAction> remedies;
  std::vector<Manoeuvre> manoeuvres;
  int collisions = 0;
};

bool never() { return false; }

TEST(Walker, RunsACorridorOf180CentimetresWhereverItLiesOnSmallCells) {
  for (int tenths = 0; tenths < 10; ++tenths) {
    const float x = 0.1F * static_cast<float>(tenths);
    TestSim test({.buildings = {course::house({-60, 0}, {x - 0.9F, 12}),
                                course::house({x + 0.9F, 0}, {60, 12})},
                  .nav_cell = 1});
    EXPECT_LT(test.walk_until_there(test.person({-6, -5}), {{6, 17}}, {.run = true}), 5) << x;
    EXPECT_EQ(test.remedies, std::vector{UnstuckAction::none}) << x;
  }
}

TEST(Walker, RunsThroughTheZigzagAndTheAlleysWithoutSticking) {
  TestSim zigzag(course::zigzag());
  EXPECT_LT(zigzag.walk_until_there(zigzag.person({0, 0}), {{0, 36}}, {.run = true}), 8);
  EXPECT_EQ(zigzag.remedies, std::vector{UnstuckAction::none});
  TestSim alleys(course::alleys());
  EXPECT_LT(alleys.walk_until_there(alleys.person({3, -26}), {{15, 1}}, {.run = true}), 6);
  EXPECT_EQ(alleys.remedies, std::vector{UnstuckAction::none});
}

TEST(Walker, GoesUpTheStairsAndDownTheRampAtAnyPace) {
  for (const bool run : {false, true}) {
    TestSim test(course::deck());
    const EntityId id = test.person({35, 106});
    EXPECT_LT(test.walk_until_there(id, {{35, 112}, 3}, {.run = run}), run ? 6 : 13);
    EXPECT_LT(test.walk_until_there(id, {{80, 110}}, {.run = run}), run ? 7 : 18);
    EXPECT_EQ(test.remedies, std::vector{UnstuckAction::none});
  }
}

TEST(Walker, AvoidsABusAndAPersonThatAreNotInTheGrid) {
  TestSim test(Level{});
  test.car({0, 10}, 90, 0, VehicleClass::bus);
  const EntityId bystander = test.person({0, -5});
  EXPECT_LT(test.walk_until_there(test.person({0, -10}), {{0, 20}}, {}), 15);
  EXPECT_EQ(test.remedies, std::vector{UnstuckAction::none});
  EXPECT_TRUE(within(test.sim.character(bystander)->foot->position, {0, -5}, 0.05F));
}

TEST(Walker, SidestepsThenJumpsThenPlansAroundACarThatPlugsAnAlley) {
  TestSim test(course::alleys());
  test.car({1, -10}, 0, 0, VehicleClass::bus);
  EXPECT_LT(test.walk_until_there(test.person({1, -24}), {{1, 1}}, {.run = true, .jumps = true}),
            20);
  ASSERT_GE(test.remedies.size(), 4U);
  EXPECT_EQ(std::vector(test.remedies.begin(), test.remedies.begin() + 4),
            (std::vector{UnstuckAction::none, UnstuckAction::sidestep, UnstuckAction::jump,
                         UnstuckAction::plan_around}));
}

TEST(Walker, StopsOscillatingAtABlockedAlley) {
  TestSim test(course::alleys());
  test.car({1, -14}, 0, 0, VehicleClass::bus);
  EXPECT_LT(test.walk_until_there(test.person({1, -30}), {{1, 1}}, {.run = true}), 20);
}

TEST(Walker, FleesRoundAWallWithNoPlan) {
  TestSim test({.structures = {course::wall(-6, 6, 10)}});
  const Character& body = *test.sim.character(test.person({0, 0}));
  const auto flee = [&] {
    test.inputs.push_back({body.id, walk_along(test.walk, body, {0, 1}, {.run = true}, test.nav)});
  };
  EXPECT_LT(test.run(10, flee, [&] { return body.foot->position.z > 20; }), 4);
}

TEST(Driver, TakesTheRoadsRoundTwoCornersAndStopsAtTheGoal) {
  for (const VehicleClass type : {VehicleClass::sedan, VehicleClass::sports, VehicleClass::van}) {
    TestSim test(course::loop());
    const EntityId id = test.car({20, 58}, 90, 0, type);
    EXPECT_LT(test.drive_until_there(id, {0, -58}, {.handbrake = true, .boost = true}), 25);
    EXPECT_EQ(test.collisions, 0);
    EXPECT_EQ(test.manoeuvres, std::vector{Manoeuvre::follow});
  }
}

TEST(Driver, KeepsToItsShareOfTheTopSpeed) {
  TestSim test(Level{});
  const EntityId id = test.car({}, 0);
  test.run(
      8,
      [&] {
        test.steer(id, {{{0, 900}}}, {.speed_share = 0.5F});
      },
      never);
  EXPECT_NEAR(test.sim.vehicle(id)->speed(), 21, 0.1);
}

TEST(Driver, SettlesAtItsGapBehindAMovingCar) {
  TestSim test(Level{});
  const EntityId id = test.car({0, -50}, 0);
  const EntityId quarry = test.car({}, 0, 20);
  test.chase(id, quarry, 15, {}, 20, never);
  EXPECT_NEAR(distance(test.sim.vehicle(id)->position, test.sim.vehicle(quarry)->position), 15,
              0.5);
  EXPECT_EQ(test.collisions, 0);
}

TEST(Driver, BacksRoundOutOfADeadEnd) {
  TestSim test(course::loop());
  EXPECT_LT(test.drive_until_there(test.car({138, 0}, 90), {78, -40}), 18);
  EXPECT_GE(test.times(Manoeuvre::back_round), 1);
  EXPECT_EQ(test.collisions, 0);
}

TEST(Driver, ReversesOutOfAStallAndGivesUpAfterThree) {
  TestSim free(Level{});
  free.car({0, 4}, 90, 0, VehicleClass::bus);
  const EntityId boxed = free.car({}, 0, 0, VehicleClass::scooter);
  EXPECT_LT(free.run(
                15,
                [&] {
                  free.steer(boxed, {{{0, 40}}}, {.minds_others = false});  // or it would go round
                },
                [&] { return free.drive.is_stuck(); }),
            11);
  EXPECT_EQ(free.times(Manoeuvre::reverse_out), 3);

  TestSim test({.structures = {course::wall(-6, 6, 2.6F)}});
  EXPECT_LT(test.drive_until_there(test.car({}, 0), {30, 4}), 12);
  EXPECT_GE(test.times(Manoeuvre::reverse_out), 1);
}

TEST(Driver, SaysThatItsRouteEndsShortOfAnAlley) {
  TestSim test(course::alleys());
  const EntityId id = test.car({1, -70}, 0);
  EXPECT_LT(test.run(
                15,
                [&] {
                  test.steer(id, {{{1, 1}}}, {});
                },
                [&] { return test.drive.stopped_short(); }),
            9);
  EXPECT_EQ(test.collisions, 0);
}

TEST(Driver, RamsOnceAndThenBacksOff) {
  TestSim test(Level{});
  const EntityId id = test.car({0, -30}, 0);
  const EntityId quarry = test.car({}, 0, 8);
  EXPECT_LT(test.chase(id, quarry, 3, {.ram = true}, 15, [&] { return test.collisions > 0; }), 8);
  EXPECT_GT(test.sim.vehicle(quarry)->speed(), 11);
  test.chase(id, quarry, 3, {.ram = true}, 1.1, never);
  EXPECT_EQ(test.drive.manoeuvre, Manoeuvre::back_off);
  EXPECT_FALSE(within(test.sim.vehicle(id)->position, test.sim.vehicle(quarry)->position, 8));
}

TEST(Driver, APitSpinsItsTargetFromTheSideThatItIsOn) {
  for (const float speed : {8.0F, 15.0F, 25.0F}) {
    for (const float offset : {-2.0F, 2.0F}) {
      TestSim test(Level{});
      const EntityId id = test.car({offset, -11}, 0, speed, VehicleClass::police);
      const EntityId quarry = test.car({}, 0, speed);
      test.chase(id, quarry, 3, {.ram = true, .pit = true}, 10,
                 [&] { return test.collisions > 0; });
      const auto spun = [&] {
        return sign(offset) * test.sim.vehicle(quarry)->heading > from_degrees(30);
      };
      EXPECT_LT(test.chase(id, quarry, 3, {.ram = true, .pit = true}, 2, spun), 1.2)
          << speed << " m/s";
    }
  }
}

}  // namespace
}  // namespace lockstep
