// State that no run could reach is refused before anything steps it.

#include <gmock/gmock.h>

#include "core/ai/crowd/crowd.h"
#include "core/ai/traffic/traffic.h"
#include "core/contract/snapshot.h"
#include "tests/support/city_run.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

/// The error of restoring a city after an edit to one section.
template <class State>
std::string restored_after(const TestSetup& setup, std::string_view section,
                           const std::function<void(State&)>& edit) {
  CityRun run(setup);
  Snapshot snapshot = take_snapshot(run.city);
  Document& saved = std::ranges::find(snapshot, section, &SavedSection::name)->state;
  auto state = from_value<State>(decode(saved));
  edit(state);
  saved = to_document(state);
  try {
    restore(run.city, snapshot);
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

TEST(ImpossibleState, OfAVehicleIsRefused) {
  using Cars = std::vector<Vehicle>;
  const TestSetup driven_and_parked{
      .level = {.grid = 3}, .players = {{}}, .vehicles = {{.at = {1.75F, 40.0F}}}};
  const auto after = [&](const auto& edit) {
    return restored_after<Cars>(driven_and_parked, "sim.vehicles", edit);
  };
  EXPECT_EQ(after([](Cars& cars) { cars[1].position.z += 1.0F; }), "");
  EXPECT_THAT(after([](Cars& cars) { cars[1].position.x = 1e6F; }), HasSubstr("far outside"));
  EXPECT_THAT(after([](Cars& cars) { cars[1].velocity.x = 1e6F; }), HasSubstr("impossibly fast"));
  EXPECT_THAT(after([](Cars& cars) { cars[1].forward = {}; }), HasSubstr("impossible way"));
  EXPECT_THAT(after([](Cars& cars) { cars[1].health = 1e30F; }), HasSubstr("[1].health"));
  EXPECT_THAT(after([](Cars& cars) { cars[1].driver = cars[0].driver; }), HasSubstr("its seats"));
  EXPECT_THAT(after([](Cars& cars) { cars[1].id = cars[0].driver; }), HasSubstr("shares its id"));
}

/// The error of restoring a section whose director is to keep `count` cars or people.
template <class State>
std::string restored_with_wanted(std::string_view section, std::uint32_t count) {
  return restored_after<std::optional<State>>(
      {.level = {.grid = 3}, .traffic = {2}, .crowd = {2}}, section,
      [&](std::optional<State>& state) { state.value().wanted = count; });
}

TEST(ImpossibleState, APopulationPastItsLimitIsRefused) {
  const auto people = restored_with_wanted<crowd::CrowdState>;
  EXPECT_EQ(people("ai.crowd", 10'000), "");
  EXPECT_THAT(people("ai.crowd", 10'001), HasSubstr("ai.crowd.wanted"));
  const auto cars = restored_with_wanted<traffic::TrafficState>;
  EXPECT_EQ(cars("ai.traffic", 100'000), "");
  EXPECT_THAT(cars("ai.traffic", 100'001), HasSubstr("ai.traffic.wanted"));
}

/// Restores the city as it is but for one section.
void restore_with(const SavedSection& section, CityRun& run) {
  Snapshot snapshot = take_snapshot(run.city);
  std::erase_if(snapshot, [&](const SavedSection& each) { return each.name == section.name; });
  snapshot.push_back(section);
  restore(run.city, snapshot);
}

TEST(ImpossibleState, AContactInTheFutureIsRefused) {
  const EntityId first{7};
  const EntityId second{8};
  CityRun run({.level = {.grid = 3}, .players = {{}}});
  const auto restore_contact_at = [&](Tick tick) {
    restore_with({"sim.contacts", to_document(std::vector{Contact{first, second, tick}})}, run);
  };
  restore_contact_at(run.city.sim().tick());  // its vehicles may have despawned since
  run.step({});
  EXPECT_THAT([&] { restore_contact_at(run.city.sim().tick() + 1); },
              testing::ThrowsMessage<Error>(HasSubstr("in the future")));
}

/// Restores the city as it is but for its last step's events, and steps it.
void step_after(const SimEvent& event, CityRun& run) {
  restore_with({"sim.events", to_document(std::vector{event})}, run);
  run.step({});
}

TEST(ImpossibleState, AnEventThatNamesTheWrongSortOfEntityIsPassedOver) {
  const EntityId player{1};
  const EntityId car{2};
  const EntityId chaser{3};
  CityRun run({.police = true,
               .players = {{.at = Vec2{}, .on_foot = true}},
               .vehicles = {{.at = {0.0F, 40.0F}}},
               .chasers = {{.at = Vec2{0.0F, 900.0F}, .player = 0}}});
  ASSERT_NE(run.city.sim().vehicle(car), nullptr);
  const auto seen = [&] {
    return *std::ranges::find(run.seen.entities, chaser, &ObservedEntity::id);
  };
  ASSERT_NE(run.city.sim().character(chaser), nullptr);
  ASSERT_EQ(seen().kind, Name{"chaser"});
  step_after({SimEventType::hit, chaser, {}, car}, run);
  EXPECT_NE(seen().mode, Name{"chase"});
  run.run(0.1);
  step_after({SimEventType::wreck, chaser, {}, player}, run);
  EXPECT_TRUE(run.events("crime").empty());
}

}  // namespace
}  // namespace lockstep
