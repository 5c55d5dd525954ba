// Commands and inputs at their worst: resets, people who vanish, and everything pressed at once.

#include <gtest/gtest.h>

#include <set>

#include "core/city/city_game.h"
#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"
#include "tests/support/city_run.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr std::uint8_t players = 4;

Level pathfinding_level() {
  const Scenario scenario =
      read_scenario(CityGame(), LOCKSTEP_SOURCE_DIR "/scenarios/chasers/debug-commands.toml");
  return from_value<CitySetup>(decode(scenario.spec.setup)).level;
}

/// Draws commands and inputs, most of them plausible and some absurd.
struct Monkey {
  Random random;

  bool one_in(std::size_t count) { return random.below(count) == 0; }

  template <class Enum>
  Enum any() {
    return static_cast<Enum>(random.below(names_of<Enum>.size()));
  }

  float number(float low, float high) {
    constexpr std::array absurd{3e38F, -3e38F, 1e9F, 0.0F, -1.0F};
    return one_in(25) ? absurd[random.below(absurd.size())] : random.between(low, high);
  }

  Vec2 place() { return {number(-12, 12), number(-70, -20)}; }
  std::uint8_t player() { return static_cast<std::uint8_t>(random.below(players + 2)); }

  EntityId entity(const SimState& state) {
    const auto among = [&](const auto& all) {
      return all.empty() || one_in(8) ? static_cast<EntityId>(random.below(500))
                                      : all[random.below(all.size())].id;
    };
    return one_in(2) ? among(state.characters) : among(state.vehicles);
  }

  CityCommand town_command(const SimState& state) {
    switch (random.below(7)) {
      case 0: return crowd::SetCrowd{static_cast<std::uint32_t>(random.below(30))};
      case 1: return crowd::SpawnPedestrian{any<crowd::PedestrianRole>(), place()};
      case 2: return crowd::SpawnStray{place()};
      case 3: return SetClock{one_in(2) ? "07:55" : "19:58", number(0, 100)};
      case 4: return police::SetWanted{player(), static_cast<std::uint8_t>(random.below(5))};
      case 5:
        return roles::SpawnActor{
            .role = roles::ActorRole::driver, .at = {2, -40}, .follows = entity(state)};
      default: break;
    }
    const auto role = any<roles::ActorRole>();
    return roles::SpawnActor{
        .role = role,
        .at = place(),
        .route = {place(), place()},
        .loop = one_in(2) && role == roles::ActorRole::driver,
        .schedule = one_in(2) ? "" : "08:00 home 2 -30; 08:00/9+5 patrol; 20:00 sit 0 0"};
  }

  CityCommand command(const SimState& state) {
    const auto near = one_in(2) ? std::optional(place()) : std::nullopt;
    const auto car = one_in(2) ? std::optional(any<VehicleClass>()) : std::nullopt;
    const float heading = number(0, 360);
    const float y = one_in(8) ? number(-5, 20) : 0.0F;
    switch (random.below(20)) {
      case 0: return roster::Leave{player()};
      case 1: return roster::Teleport{player(), place(), heading, y};
      case 2:
        return traffic::SpawnCar{any<VehicleClass>(),      place(), heading, y, number(0, 30),
                                 any<traffic::DrivenBy>(), near};
      case 3: return Remove{entity(state)};
      case 4:
        return SpawnDummy{place(), heading, y, {any<Item>()}, car ? entity(state) : EntityId{}};
      case 5: return ChangeHealth{entity(state), number(-50, 100)};
      case 6: return TriggerBlast{place(), y, number(1, 10), number(0, 100)};
      case 7: return roster::GiveWeapon{player(), any<Item>()};
      case 8: return roster::MakeInvincible{player(), one_in(2)};
      case 9: return roster::SetMaxHealth{player(), number(0, 300)};
      case 10: return traffic::SetTraffic{static_cast<std::uint32_t>(random.below(16))};
      case 11:
        return chasers::TuneChasers{
            {}, {.lose_sight = number(0, 9), .fires = one_in(2), .dismounts = one_in(2)}};
      case 12:
        return one_in(3) ? CityCommand{ResetLevel{one_in(2)}}
                         : chasers::ClearChasers{any<chasers::ChaserPreset>()};
      case 13:
      case 14:
      case 15:
        return roster::Join{player(), any<VehicleClass>(),       near, heading, y,
                            !car,     {any<Item>(), any<Item>()}};
      default:
        return chasers::SpawnChaser{any<chasers::ChaserPreset>(),
                                    near,
                                    heading,
                                    y,
                                    player(),
                                    car,
                                    any<Item>(),
                                    {},
                                    {},
                                    {},
                                    car ? "" : "08:00 home 2 -30; 08:00/9+5 goto 2 -20"};
    }
  }

  Input input() {
    if (one_in(3)) {
      return {.action = one_in(3) ? Action::ride : Action::get_in};
    }
    const auto axis = [&] { return static_cast<std::int16_t>(random.next()); };
    return {axis(),
            axis(),
            one_in(5),
            one_in(3),
            one_in(2),
            one_in(2),
            axis(),
            one_in(4) ? axis() : std::int16_t{},
            static_cast<std::uint8_t>(random.below(one_in(9) ? 256 : 2)),
            one_in(2),
            any<Action>()};
  }

  TickInput tick(const SimState& state) {
    TickInput result;
    for (bool more = one_in(20); more; more = one_in(2)) {
      result.commands.push_back(one_in(3) ? town_command(state) : command(state));
    }
    if (one_in(15)) {
      result.inputs.push_back({player(), input()});
    }
    return result;
  }

  /// Puts some numbers at an end of their range.
  template <class T>
  void strain(T& tuning) {
    if constexpr (HasFields<T>) {
      std::apply([&](auto&... each) { (strain(each), ...); }, tuning.fields());
    } else if (one_in(6)) {
      tuning.value = one_in(2) ? tuning.min : tuning.max;
    }
  }
};

void check_sanity(const Sim& sim, bool walls_hold) {
  std::set<std::pair<EntityId, int>> seats;
  for (const Character& each : sim.state().characters) {
    const Pose pose = sim.pose_of(each.id).value_or(Pose{});
    ASSERT_TRUE(std::isfinite(length(pose.position + pose.velocity) + pose.y + each.health));
    ASSERT_TRUE(!each.is_seated() || seats.emplace(each.vehicle, each.seat).second);
    ASSERT_FALSE(
        walls_hold && each.foot &&
        sim.world().walls.enclose(pose.position, sim.height_range_at(pose.y, each.species)))
        << index_of(each.id) << " at " << pose.position.x << ", " << pose.position.z << " y "
        << pose.y;
  }
  for (const Vehicle& each : sim.state().vehicles) {
    ASSERT_TRUE(std::isfinite(length(each.position + each.velocity) + each.y + each.health));
  }
}

/// A second city is restored from the first every second, and must keep step with it.
void soak(const TestSetup& setup, std::uint64_t seed) {
  Monkey monkey{Random::stream(seed, "monkey")};
  CityTuning tuning;
  const bool strained = seed % 2 == 0;
  if (strained) {
    monkey.strain(tuning);
    tuning.roads = {};  // or the level may have no lanes
  }
  City city(setup.build(), tuning, seed);
  City twin(setup.build(), tuning, seed);
  for (Tick tick = 0; tick < to_ticks(40); ++tick) {
    const TickInput input = monkey.tick(city.sim().state());
    try {
      city.step(input);
    } catch (const FieldError& /*out_of_range*/) {
      continue;  // it changes nothing, as the twin that never saw it will show
    }
    twin.step(input);
    Observation seen;
    city.observe(seen);
    ASSERT_NO_FATAL_FAILURE(check_sanity(city.sim(), !strained)) << "tick " << tick;
    if (tick % 60 == 0) {
      ASSERT_EQ(Hasher(twin).update(), Hasher(city).update()) << "tick " << tick;
      restore(twin, take_snapshot(city));
    }
  }
}

TEST(Mayhem, RandomInputsCommandsAndTuningLeaveTheCitySane) {
  const TestSetup setup{.level = pathfinding_level(), .police = true};
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    soak(setup, seed);
  }
}

TEST(Reset, BringsBackSeatedDummiesAndChasersInTheirCarsOnce) {
  CityRun run({.level = pathfinding_level(),
               .players = {{.at = Vec2{-78, 30}}},
               .vehicles = {{.at = {0, 70}}},
               .dummies = {{.in = EntityId{3}}},
               .chasers = {{.at = Vec2{2, -30}, .vehicle = VehicleClass::van},
                           {.vehicle = VehicleClass::sedan},
                           {.vehicle = VehicleClass::sedan}}});
  run.step({ResetLevel{}});
  run.step({ResetLevel{}});
  run.run(0.1);
  EXPECT_EQ(run.events("refused").size(), 0U);
  EXPECT_EQ(run.city.sim().state().vehicles.size(), 5U);
  EXPECT_EQ(run.city.sim().state().characters.size(), 5U);
}

TEST(ChaserDirector, OneWhoseCarjackerLeavesTheGameSearches) {
  CityRun run(
      {.level = pathfinding_level(),
       .players = {{.at = Vec2{0, -30}, .script = {{.action = Action::get_in}}, .on_foot = true}},
       .chasers = {{.profile = chasers::ChaserPreset::guard,
                    .at = Vec2{2, -30},
                    .vehicle = VehicleClass::sedan}}});
  run.run(1);
  ASSERT_EQ(run.events("carjack").size(), 1U);
  run.step({roster::Leave{}});
  run.run(8);
  EXPECT_EQ(std::ranges::count(run.seen.entities, Name{"search"}, &ObservedEntity::mode), 1);
}

TEST(ChaserDirector, TuningArmsThemButRefillsNothing) {
  CityRun run({.level = pathfinding_level(),
               .chasers = {{.at = Vec2{2, -30}, .rounds = 3},
                           {chasers::ChaserPreset::tail, Vec2{2, -20}}}});
  run.step({chasers::TuneChasers{.tune = {.fires = true}}});
  EXPECT_EQ(run.city.sim().state().characters[0].pockets[0].rounds, 3);
  EXPECT_EQ(run.city.sim().state().characters[1].pockets[0].rounds, 36);
}

TEST(Starts, AnErrorNamesTheKeyToChange) {
  const auto error_of = [](const TestSetup& setup) -> std::string {
    try {
      const City city(setup.build(), {}, 1);
    } catch (const FieldError& error) {
      return error.what();
    }
    return {};
  };
  EXPECT_TRUE(error_of({.dummies = {{.in = EntityId{7}}}}).starts_with("dummies[0].in"));
  EXPECT_TRUE(error_of({.chasers = {{}}}).starts_with("chasers[0].player"));
}

}  // namespace
}  // namespace lockstep
