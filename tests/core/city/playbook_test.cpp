// A game adds to what soldiers do without editing the library.

#include <gmock/gmock.h>

#include "core/ai/alife/brain/movement.h"
#include "tests/support/city_run.h"

namespace lockstep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A soldier 10 m south of a player that it is hostile to.
TestSetup duel(alife::SpawnSoldier soldier, alife::Playbook playbook = alife::standard_playbook()) {
  soldier.at = {0.0F, -10.0F};
  return {.players = {{.at = Vec2{}, .on_foot = true, .invincible = true}},
          .factions = {{"soldiers", {"players"}}},
          .soldiers = {soldier},
          .playbook = std::move(playbook)};
}

std::vector<std::string> details_of(const std::vector<Event>& events) {
  std::vector<std::string> details;
  details.reserve(events.size());
  for (const Event& event : events) {
    details.emplace_back(event.detail.view());
  }
  return details;
}

alife::StateStep circle_east(const alife::FighterContext& context) {
  return {alife::go_to(context, {{8.0F, 0.0F}}, 1.0F)};
}

TEST(Playbook, AGameAddsAStateAndARuleThatLeadsToIt) {
  alife::Playbook playbook = alife::standard_playbook();
  playbook.human.push_back({"flank", alife::StateKind::alerted, circle_east});
  playbook.rules.push_back(
      [](const alife::FighterContext& context) { return context.self.enemy ? "flank" : Name{}; });
  CityRun run(duel({}, playbook));
  run.run(4.0);
  EXPECT_EQ(run.seen.entities[1].mode.view(), "flank");
  EXPECT_LT(distance(run.seen.entities[1].position, {8.0F, 0.0F}), 0.5F);
}

TEST(Playbook, AGameAddsAnActionThatThePlannerPrefers) {
  alife::Playbook playbook = alife::standard_playbook();
  playbook.actions.push_back({.name = "wait_them_out",
                              .state = "camp",
                              .preconditions = {.yes = {alife::Fact::see_enemy}},
                              .effects = {.no = {alife::Fact::enemy_present}}});
  CityRun run(duel({.rank = 5}, playbook));
  run.run(1.0);
  EXPECT_THAT(details_of(run.events("action")), ElementsAre("wait_them_out"));
  EXPECT_EQ(run.seen.entities[1].mode.view(), "camp");
  EXPECT_THAT(run.events("shot"), testing::IsEmpty());
}

TEST(Playbook, AGameAddsACoverEvaluator) {
  alife::Playbook playbook = alife::standard_playbook();
  playbook.evaluators.push_back(
      {"western", [](const CoverPoint& point, const alife::CoverQuery& query) {
         return point.at.x < query.from.x ? 1.0F : 0.2F;
       }});
  TestSetup setup = duel({.cover = "western"}, playbook);
  setup.level.cover = {{{1.0F, -10.0F}}, {{-7.0F, -6.0F}, 45.0F}};
  CityRun run(setup);
  run.run(2.5);
  EXPECT_THAT(details_of(run.events("cover")), ElementsAre("western"));
  EXPECT_LT(distance(run.seen.entities[1].position, {-7.0F, -6.0F}), 1.0F);
}

TEST(Playbook, AnUnknownStateOrEvaluatorNamesTheValidOnes) {
  EXPECT_THAT([] { check_setup(duel({.state = "flank"}).build()); },
              ThrowsMessage<FieldError>(AllOf(HasSubstr("soldiers[0].state"),
                                              HasSubstr("take_cover"), HasSubstr("wounded"))));
  EXPECT_THAT([] { check_setup(duel({.cover = "western"}).build()); },
              ThrowsMessage<FieldError>(AllOf(HasSubstr("ambush"), HasSubstr("safe"))));
}

}  // namespace
}  // namespace lockstep
