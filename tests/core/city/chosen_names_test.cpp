// A name that a scenario chooses is only a label: it changes no rule.

#include <gtest/gtest.h>

#include "tests/support/city_run.h"

namespace lockstep {
namespace {

/// What the police make of a player who shoots an unarmed soldier of that faction and squad.
std::vector<double> counters_after_shooting(const Name& name) {
  CityRun run({.police = true,
               .players = {{.at = Vec2{},
                            .script = {{.aim = 0.0F, .fire = true}},
                            .on_foot = true,
                            .weapons = {Item::pistol}}},
               .factions = {{.name = name}},
               .soldiers = {{.at = {0.0F, 4.0F},
                             .faction = name,
                             .squad = name,
                             .loadout = std::vector<ItemStack>{}}}});
  run.run(1.0);
  EXPECT_FALSE(run.events("hit").empty());
  std::vector<double> values;
  for (const auto& counter : run.seen.counters) {
    values.push_back(counter.value);
  }
  return values;
}

TEST(ChosenNames, AFactionNamedLikeARoleOrAKindIsTreatedAsAnyOther) {
  const std::vector<double> usual = counters_after_shooting("army");
  for (const Name name : {"foot_officer", "civilian", "officer", "police", "pedestrian", "dummy"}) {
    EXPECT_EQ(counters_after_shooting(name), usual) << name.view();
  }
}

}  // namespace
}  // namespace lockstep
