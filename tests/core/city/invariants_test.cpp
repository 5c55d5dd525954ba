// Each rule of a sweep is broken on purpose, to prove that it gets reported.

#include "core/city/invariants.h"

#include <gmock/gmock.h>

#include <set>

#include "core/city/players/random_players.h"
#include "tests/support/city_run.h"

namespace lockstep {
namespace {

/// A player in a car, a parked car, two dummies and a building.
TestSetup inspected_street() {
  return {.level = {.buildings = {{.outline = {{100, 0}, {120, 0}, {120, 20}, {100, 20}}}}},
          .players = {{.at = Vec2{}}},
          .vehicles = {{.at = {0.0F, 40.0F}}},
          .dummies = {{.at = {20.0F, 0.0F}}, {.at = {30.0F, 0.0F}}}};
}

/// The rule that breaks within a second of `corrupt` being done to the state after each step. With
/// `watched`, the inspector has seen the city as it was before.
std::string rule_broken_by(const std::function<void(SimState&)>& corrupt, bool watched = false) {
  CityRun run(inspected_street());
  CityInvariantChecker inspector(run.city);
  Sim& sim = const_cast<Sim&>(run.city.sim());
  run.run(1.0, [&] { EXPECT_FALSE(watched && inspector.inspect(run.seen)); });
  for (Tick tick = 0; tick < ticks_per_second; ++tick) {
    corrupt(sim.state());
    sim.index_all();
    if (const std::optional<Violation> found = inspector.inspect(run.seen)) {
      return found->rule;
    }
    run.step({});
  }
  return "none";
}

TEST(Invariants, HoldInAnUntouchedCity) {
  EXPECT_EQ(rule_broken_by([](SimState&) {}, true), "none");
}

TEST(Invariants, NobodyIsInsideAWall) {
  const Vec2 indoors{110.0F, 10.0F};
  EXPECT_EQ(rule_broken_by([&](SimState& state) { state.vehicles[1].position = indoors; }),
            "in_wall");
  EXPECT_EQ(rule_broken_by([&](SimState& state) { state.characters[1].foot->position = indoors; }),
            "in_wall");
}

TEST(Invariants, NobodyStaysInsideACar) {
  EXPECT_EQ(rule_broken_by([](SimState& state) {
              state.vehicles[0].position = state.vehicles[1].position = {};
            }),
            "in_car");
  EXPECT_EQ(rule_broken_by([](SimState& state) {
              state.characters[1].foot->position = state.vehicles[1].position;
            }),
            "in_car");
}

TEST(Invariants, NoTwoShareASeat) {
  EXPECT_EQ(rule_broken_by([](SimState& state) {
              for (const std::size_t dummy : {1, 2}) {
                state.characters[dummy].foot.reset();
                state.characters[dummy].vehicle = state.vehicles[1].id;
                state.characters[dummy].seat = 1;
              }
            }),
            "seat");
}

TEST(Invariants, NothingRefersToWhatIsGone) {
  EXPECT_EQ(rule_broken_by([](SimState& state) { state.vehicles.erase(state.vehicles.begin()); }),
            "missing_entity");
}

TEST(Invariants, ADeadWalkerLetsGoOfADogThatIsGone) {
  CityRun run({.level = {.grid = 3},
               .viewers = {{}},
               .pedestrians = {{.role = crowd::PedestrianRole::dog_walker, .at = {6.0F, 20.0F}}}});
  CityInvariantChecker inspector(run.city);
  run.run(0.5);
  ASSERT_EQ(run.seen.entities.size(), 2U);
  const EntityId dog = run.seen.entities[1].id;
  run.step({ChangeHealth{run.seen.entities[0].id, 0.0F}});
  run.step({Remove{dog}});
  run.run(2.0, [&] { EXPECT_FALSE(inspector.inspect(run.seen)); });
  EXPECT_EQ(run.seen.entities.size(), 1U);
}

TEST(Invariants, NothingOutrunsItsMeans) {
  EXPECT_EQ(rule_broken_by([](SimState& state) { state.vehicles[1].velocity.z = 90.0F; }, true),
            "speed");
  EXPECT_EQ(rule_broken_by([](SimState& state) { state.vehicles[1].position.z += 5.0F; }, true),
            "speed");
}

TEST(Invariants, NoCarIsHeldForEver) {
  CityRun run({.level = {.grid = 3}, .vehicles = {driven({1.75F, 20.0F}, 0.0F)}});
  CityInvariantChecker inspector(run.city);
  Sim& sim = const_cast<Sim&>(run.city.sim());
  std::optional<Violation> found;
  for (; !found && sim.tick() < to_ticks(400.0); ++sim.state().clock.tick) {
    found = inspector.inspect(run.seen);
  }
  ASSERT_TRUE(found);
  EXPECT_EQ(found->rule, "held");
  EXPECT_NEAR(to_seconds(sim.tick()), 300.0, 1.0);
}

/// The inputs of half a minute of random play in a city that has no player of its own.
std::vector<Bytes> random_play(std::uint64_t seed) {
  CityRun run({.level = {.grid = 3}, .traffic = {.cars = 4}});
  RandomPlayers players(run.city, seed);
  std::vector<Bytes> inputs;
  for (Tick tick = 0; tick < to_ticks(30.0); ++tick) {
    run.city.step(inputs.emplace_back(players.next_input(run.seen)));
  }
  EXPECT_EQ(run.city.roster().players.size(), 1U);
  return inputs;
}

TEST(RandomPlayers, JoinAndActByTheirSeedAlone) {
  const std::vector<Bytes> inputs = random_play(1);
  EXPECT_GT(std::set(inputs.begin(), inputs.end()).size(), 10U);
  EXPECT_EQ(inputs, random_play(1));
  EXPECT_NE(inputs, random_play(2));
}

TEST(Invariants, ABodyThatDropsPastTheEdgeOfARoofStaysOutOfTheBuilding) {
  CityRun run(inspected_street());
  Sim& sim = const_cast<Sim&>(run.city.sim());
  CharacterMotion& foot = *sim.state().characters[1].foot;
  foot = {.position = {99.9F, 10.0F}, .y = 9.4F, .velocity = {9.0F, 0.0F}, .airborne = true};
  sim.index_all();
  run.run(1.0);
  EXPECT_LT(foot.position.x, 100.0F);
}

}  // namespace
}  // namespace lockstep
