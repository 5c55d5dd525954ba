// The invariants hold with tuning at the ends of its ranges. tools/dev/tuning-sweep looks for more.

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

class TuningEnds : public HarnessTest {
 protected:
  static void expect_invariants_hold(const std::string& scenario) {
    write("ends.toml", scenario);
    const Exit exit = run_program(LOCKSTEP_PROGRAM, "sweep ends.toml --seeds 1");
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

}  // namespace
}  // namespace lockstep
