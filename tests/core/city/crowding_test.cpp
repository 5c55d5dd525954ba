// Many entities on one spot.

#include <gmock/gmock.h>

#include "tests/support/city_run.h"

namespace lockstep {
namespace {

auto refuses_to_start(const std::string& words) {
  return testing::ThrowsMessage<FieldError>(testing::HasSubstr(words));
}

TEST(Crowding, AScenarioThatStartsWithTooManyInOnePlaceIsRefusedWithTheLimit) {
  TestSetup people{.dummies = std::vector<SpawnDummy>(2000)};
  EXPECT_EQ(CityRun(people).seen.entities.size(), 2000U);
  people.soldiers = {{.at = {5.0F, 5.0F}}};
  EXPECT_THAT([&] { CityRun run(people); }, refuses_to_start("2000 characters are already"));

  TestSetup tower;
  for (float y = 0.0F; tower.vehicles.size() <= 500; y += 4.0F) {
    tower.vehicles.push_back({.y = y});
  }
  EXPECT_THAT([&] { CityRun run(tower); }, refuses_to_start("500 vehicles are already"));
}

TEST(Crowding, CommandsPastTheLimitAreRefusedThereAndNowhereElse) {
  CityRun run({});
  std::vector<CityCommand> commands(2010, SpawnDummy{});
  commands.emplace_back(SpawnDummy{.at = {100.0F, 0.0F}});
  run.step(commands);
  EXPECT_EQ(run.seen.entities.size(), 2001U);
  EXPECT_EQ(run.events("refused").size(), 10U);
}

TEST(Crowding, APileSpreadsOutWithoutAnybodyBeingFlung) {
  CityRun run({.dummies = std::vector<SpawnDummy>(100)});
  run.step({});
  for (const ObservedEntity& each : run.seen.entities) {
    EXPECT_LE(length(each.position), 1.4F);
  }
  run.run(10.0);
  const auto is_at_the_spot = [](const ObservedEntity& each) {
    return within(each.position, {}, 1.0F);
  };
  EXPECT_LT(std::ranges::count_if(run.seen.entities, is_at_the_spot), 10);
}

}  // namespace
}  // namespace lockstep
