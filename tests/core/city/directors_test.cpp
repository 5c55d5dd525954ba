// What the city derives from its list of directors.

#include <gmock/gmock.h>

#include "core/city/city_game.h"
#include "core/city/stale_ids.h"
#include "tests/support/city_run.h"

namespace lockstep {
namespace {

using testing::Contains;
using testing::ElementsAre;

struct Wave {
  static constexpr std::string_view tag = "wave";
  float seconds = 1.0F;
  LOCKSTEP_FIELDS(seconds)
};
static_assert(Wave::field_names.size() == 1);

/// A director that lacks only `execute` for its command.
struct DeafDirector : Director {
  static constexpr std::string_view system_name = "greeters";
  struct Setup {
    std::vector<Wave> waves;
    LOCKSTEP_FIELDS(waves)
  };
  struct Tuning : NoFields {};
  using Commands = TypeList<Wave>;

  static void for_each_section(auto& /*self*/, auto&& /*visit*/) {}
  static void check_setup(const Setup& /*setup*/) {}
  static void add_names(ObservedNames& /*names*/, const Setup& /*setup*/) {}
  void decide(const TickContext& /*tick*/) override {}
  void check_restored() override {}
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId /*body*/) const override { return {}; }
};

struct Greeters : DeafDirector {
  static Name execute(const Wave& /*command*/, const TickContext& /*tick*/) { return {}; }
};

static_assert(!IsDirector<DeafDirector> && IsDirector<Greeters>);

TEST(Directors, WhatANewOneDeclaresComesAfterWhatIsStored) {
  using Both = detail::Composition<TypeList<Greeters, police::PoliceDirector>>;
  Both::Setup<OwnSetup> setup;
  EXPECT_THAT(setup.field_names, ElementsAre("level", "clock", "police", "viewers", "dummies",
                                             "commands", "waves", "max_stars"));
  EXPECT_EQ(&std::get<2>(setup.fields()), &setup.police);
  EXPECT_EQ(&std::get<6>(setup.fields()), &setup.waves);
  static_assert(
      std::same_as<Both::Command<TypeList<Remove>>, std::variant<Remove, police::SetWanted, Wave>>);
  static_assert(std::same_as<Both::OwnerOf<Wave>, Greeters>);
}

TEST(Directors, TheVocabularyHasTheStatesOfTheGamesOwnPlaybook) {
  alife::Playbook playbook = alife::standard_playbook();
  playbook.human.push_back({"flank"});
  EXPECT_THAT(CityGame(playbook).vocabulary().modes, Contains("flank"));
  EXPECT_THAT(CityGame().vocabulary().modes, testing::Not(Contains("flank")));
}

struct Companion {
  EntityId id{};
  EntityId leader{};
  EntityId rival{};
  std::optional<Sighting> last_seen;
  std::vector<EntityId> friends;
  LOCKSTEP_FIELDS(id, leader, rival, last_seen, friends)
  LOCKSTEP_KEEP_IDS(rival)
};

TEST(StaleIds, AreDroppedUnlessKeptOrHistorical) {
  const CityRun run({.dummies = {{}}});
  const EntityId alive{1};
  const EntityId gone{2};
  std::vector<Companion> state{{alive, gone, gone, Sighting{gone}, {gone, alive}}, {gone, alive}};
  drop_stale_ids(state, run.city.sim());
  ASSERT_EQ(state.size(), 1U);
  EXPECT_EQ(state[0].leader, EntityId::none);
  EXPECT_EQ(state[0].rival, gone);
  EXPECT_EQ(state[0].last_seen->who, gone);
  EXPECT_THAT(state[0].friends, ElementsAre(alive));
}

TEST(Directors, EveryTuningNumberHasAUnitAndAMeaning) {
  const std::vector<TuningEntry> numbers = CityGame().tuning({});
  ASSERT_GT(numbers.size(), 1000U);
  for (const TuningEntry& number : numbers) {
    EXPECT_NE(number.meaning, "") << number.key;
    EXPECT_TRUE(number.kind == TuningKind::flag || !number.unit.empty()) << number.key;
  }
}

}  // namespace
}  // namespace lockstep
