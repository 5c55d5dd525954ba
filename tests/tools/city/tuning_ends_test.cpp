// The invariants hold with tuning at the ends of its ranges. tools/dev/tuning-sweep looks for more.

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

class TuningEnds : public HarnessTest {
 protected:
  static void expect_invariants_hold(const std::string& scenario,
                                     const std::string& options = "--seeds 1") {
    write("ends.toml", scenario);
    const Exit exit = run_program(LOCKSTEP_PROGRAM, "sweep ends.toml " + options);
    EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
  }
};

TEST_F(TuningEnds, ASlideDoesNotTakeACarPastItsTopSpeed) {
  expect_invariants_hold(R"(
    level = {}
    seconds = 20
    tuning = { vehicles.sedan.launch = 50, physics.boost_speed = 1 }
    [[players]]
    at = [0, 0]
    script = [{ throttle = 1 }, { at = 6, throttle = 1, steer = 1, handbrake = true },
              { at = 8, throttle = 1, steer = -1 }])");
}

TEST_F(TuningEnds, AWalkMayBeFasterThanARun) {
  expect_invariants_hold(R"(
    level = { grid = 2 }
    seconds = 3
    crowd = { people = 5, everywhere = true }
    tuning = { bodies.person.run = 1 })");
}

TEST_F(TuningEnds, ReverseMayBeFasterThanTheTopSpeed) {
  expect_invariants_hold(R"(
    level = {}
    seconds = 3
    players = [{ at = [0, 0], script = [{ throttle = -1 }] }]
    tuning = { vehicles.sedan.top_speed = 2 })");
}

TEST_F(TuningEnds, WideBodiesOnOneSpotDoNotJumpApart) {
  expect_invariants_hold(R"(
    level = {}
    seconds = 1
    dummies = [{ at = [0, 0] }, { at = [0, 0] }, { at = [0, 0] }]
    tuning = { bodies.person.radius = 1.5 })");
}

TEST_F(TuningEnds, AFastCarDoesNotThrowABodyAtAnySpeed) {
  expect_invariants_hold(R"(
    level = {}
    seconds = 1
    vehicles = [{ at = [0, 0], speed = 100 }]
    dummies = [{ at = [0, 30] }]
    tuning = { vehicles.sedan.top_speed = 110, harm.carried = 2 })");
}

TEST_F(TuningEnds, ASlopeThatWheelsCannotFollowStopsACar) {
  expect_invariants_hold(R"(
    seconds = 2
    level.structures = [{ kind = "ramp", at = [0, 12], length = 10, width = 6, height = 1.5 }]
    vehicles = [{ at = [0, 0], speed = 50 }]
    tuning = { physics.clearance = 0, physics.step = 0.1, vehicles.sedan.top_speed = 55 })");
}

TEST_F(TuningEnds, ALongThinCarGainsNoSpeedFromWallsAndStaysOutOfThem) {
  expect_invariants_hold(R"(
    level = { grid = 3, block = 40 }
    seconds = 20
    players = [{ invincible = true }]
    [tuning]
    physics = { bounce = 1, scrape = 0, boost_speed = 1 }
    vehicles.sedan = { length = 25, width = 0.4, wheelbase = 0.6, launch = 50 })",
                         "--seeds 30 --random");
}

TEST_F(TuningEnds, LongCarsThatLandOnEachOtherPartInTime) {
  expect_invariants_hold(R"(
    level = {}
    seconds = 3
    vehicles = [{ at = [0, 0] }, { at = [0, 0], y = 4, heading = 90 }]
    tuning = { physics.parting = 0.2, vehicles.sedan.length = 25, vehicles.sedan.width = 5 })");
}

TEST_F(TuningEnds, ALowCarPassesOverAnother) {
  expect_invariants_hold(R"(
    seconds = 2
    level.structures = [{ at = [0, 0], length = 0.5, width = 0.5, y = 0.55, height = 0.1 }]
    vehicles = [{ at = [0, 0] }, { at = [0, 0], y = 0.65 }]
    tuning = { physics.height = 0.5, physics.step = 0.1 })");
}

TEST_F(TuningEnds, ADodgingDogForgetsAWalkerWhoIsGone) {
  expect_invariants_hold(R"(
    level = {}
    seconds = 4
    vehicles = [{ at = [0, -60], speed = 30 }]
    pedestrians = [{ role = "dog_walker", at = [0, 0] }]
    commands = [{ at = 0.2, do.remove.id = 2 }]
    tuning = { dogs.car_time = 10, dogs.car_miss = 10, bodies.dog.run = 1 })");
}

// On this seed the scooter jams across the north wall, and the bus drives at its middle.
TEST_F(TuningEnds, AVehicleThatIsJammedInAWallStopsAHeavierOne) {
  expect_invariants_hold(read(LOCKSTEP_SOURCE_DIR "/tools/dev/sweeps/yard.toml") + R"(
    [tuning]
    bodies = { monster.radius = 1.5, person = { run = 1, walk = 0.5 } }
    physics = { boost_force = 4, gravity = 1, half_lock_speed = 2, handbrake = 20, height = 0.5 }
    seats.door = 0
    vehicles = { scooter.length = 25, sedan = { brake = 2, grip = 2 } })",
                         "--seeds 1 --first-seed 1191 --random");
}

TEST_F(TuningEnds, TheYardKeepsItsInvariants) {
  const std::string yard = read(LOCKSTEP_SOURCE_DIR "/tools/dev/sweeps/yard.toml");
  for (const char* tuning :
       {"harm.carried = 2\nphysics.rolling = 0",
        "vehicles.sedan = { length = 25, width = 5, mass = 60000 }",
        "vehicles.sedan.width = 5\nphysics.gravity = 30\nphysics.handbrake = 2",
        "physics = { bounce = 1, scrape = 0, clearance = 1, step = 0.1, height = 0.5 }\n"
        "vehicles.sedan = { length = 25, wheelbase = 0.6 }"}) {
    SCOPED_TRACE(tuning);
    expect_invariants_hold(yard + "[tuning]\n" + tuning, "--seeds 5 --random --seconds 30");
  }
}

}  // namespace
}  // namespace lockstep
