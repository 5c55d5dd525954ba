#include <gmock/gmock.h>

#include <functional>
#include <memory>

#include "core/ai/toolkit/navigation/planner.h"
#include "core/base/random.h"
#include "core/base/trig.h"
#include "tests/core/ai/toolkit/obstacle_course.h"
#include "tests/support/levels.h"

namespace lockstep {
namespace {

using ::testing::ElementsAre;

struct NavFixture {
  explicit NavFixture(const Level& level, const NavTuning& tuning = {})
      : world(course::world_of(level)), planner(world, tuning) {}

  NavPath walk(Point3 from, Point3 to) { return planner.plan_walk({from, to}); }

  World world;
  Planner planner;
};

bool passes(const NavPath& path, Vec2 from, Vec2 spot, float reach) {
  std::vector<Vec2> points{from};
  for (const Point3& point : path.points) {
    points.push_back(point.at);
  }
  return within(Polyline(points).nearest(spot).at, spot, reach);
}

TEST(Solids, CarryABodyOnlyWithinAStep) {
  const World world = course::world_of(course::deck());
  EXPECT_EQ(world.surface_at({40, 110}, 0, 0.5F), 0);
  EXPECT_FLOAT_EQ(world.surface_at({40, 110}, 2.6F, 0.5F), 3);
  EXPECT_FLOAT_EQ(world.surface_at({40, 99}, 1.2F, 0.5F), 1.5F);
  EXPECT_FLOAT_EQ(world.walls.ceiling_at({40, 110}, 0), 2.7F);
  EXPECT_EQ(world.walls.ceiling_at({40, 110}, 3), float_max);
  EXPECT_EQ(course::world_of(course::alleys()).surface_at({10, 10}, 9, 0.5F), 6);
}

TEST(Solids, ASlopeBlocksFromItsSideButNotFromItsFoot) {
  const World world = course::world_of(course::deck());
  const auto blocks = [&](Vec2 at, float y) {
    return world.walls.touch({at, {0, 1}, 0.4F, 0.4F}, {y + 0.5F, y + 1.8F});
  };
  EXPECT_FALSE(blocks({40, 95.9F}, 0));
  EXPECT_FALSE(blocks({40, 100}, 2));
  EXPECT_TRUE(blocks({37.8F, 100}, 0));
  EXPECT_FALSE(blocks({40, 110}, 0));
}

TEST(Solids, ARayRespectsHeights) {
  Level level = course::deck();
  level.structures.push_back(course::wall(-5, 5, 10.25F, 0.8F));
  level.buildings = {course::house({100, -5}, {110, 5})};
  const World world = course::world_of(level);
  const Walls& walls = world.walls;
  EXPECT_NEAR(walls.trace({{0, 0}, 0.5F}, {{0, 20}, 0.5F}), 0.5, 1e-3);
  EXPECT_EQ(walls.trace({{0, 0}, 1.5F}, {{0, 20}, 1.5F}), 1);
  EXPECT_NEAR(walls.trace({{40, 110}, 0.7F}, {{40, 110}, 4.7F}), 0.5,
              1e-3);                                                   // the deck, from below
  EXPECT_NEAR(walls.trace({{40, 90}, 2}, {{40, 110}, 2}), 0.5, 1e-3);  // the stairs
  EXPECT_NEAR(walls.trace({{-100, 0}, 2}, {{150, 0}, 2}), 0.8, 1e-3);
  EXPECT_EQ(walls.trace({{-100, 0}, 7}, {{150, 0}, 7}), 1);
  EXPECT_NEAR(walls.trace({{95, 0}, 10}, {{115, 0}, 2}), 0.5, 1e-3);  // down onto the roof
}

TEST(Solids, InvalidStructuresAreRefused) {
  const auto refused_at = [](const Level& level) {
    try {
      check_level(level, "level");
    } catch (const FieldError& error) {
      return error.path();
    }
    return std::string();
  };
  EXPECT_EQ(refused_at({.structures = {{StructureKind::stairs, {}, 0, 2, 2, 0, 3}}}),
            "level.structures[0].height");
  EXPECT_EQ(refused_at({.ladders = {{{{}, 2}, {{}, 1}}}}), "level.ladders[0].top");
  EXPECT_EQ(refused_at({.lifts = {{{}, {0}}}}), "level.lifts[0].stops");
  EXPECT_EQ(refused_at({.spawn_areas = {{}}}), "level.spawn_areas[0].radius");
  EXPECT_EQ(refused_at({.nav_cell = 0}), "level.nav_cell");
}

TEST(Paths, OpenGroundIsCrossedInOneLine) {
  const NavPath path = NavFixture(Level{}).walk({{0.3F, 0.2F}}, {{70.5F, 31}});
  EXPECT_EQ(path.outcome, SearchOutcome::complete);
  EXPECT_THAT(path.points, ElementsAre(Point3{{70.5F, 31}}));
}

TEST(Paths, FindTheGapsOfThinWalls) {
  const NavPath path = NavFixture(course::zigzag()).walk({{0, 0}}, {{0, 36}});
  EXPECT_EQ(path.outcome, SearchOutcome::complete);
  EXPECT_TRUE(passes(path, {0, 0}, {9, 11}, 1.7F));
  EXPECT_TRUE(passes(path, {0, 0}, {-9, 25}, 1.7F));
  EXPECT_LE(path.points.size(), 9U);
}

TEST(Paths, SmallCellsLetNobodyThroughAFenceWhereverItStands) {
  for (int centimetres = 0; centimetres < 100; ++centimetres) {
    const float z = 0.01F * static_cast<float>(centimetres);
    NavFixture map(
        {.structures = {{StructureKind::block, {0, z}, 90, 20, 0.05F, 0, 2}}, .nav_cell = 1});
    const NavPath path = map.walk({{0.5F, -3}}, {{0.5F, 3}});
    EXPECT_EQ(path.outcome, SearchOutcome::complete) << z;
    EXPECT_FALSE(passes(path, {0.5F, -3}, {0, z}, 2)) << z;
  }
}

TEST(Paths, StairsAreTakenFromTheirFootAndNeverFromTheSide) {
  const NavPath path = NavFixture(course::deck()).walk({{35, 101}}, {{35, 111}, 3});
  EXPECT_EQ(path.outcome, SearchOutcome::complete);
  EXPECT_TRUE(passes(path, {35, 101}, {39, 96}, 1.1F));
  EXPECT_FLOAT_EQ(path.points.back().y, 3);
}

TEST(Paths, TheGroundUnderADeckStaysApartFromIt) {
  NavFixture map(course::deck());
  EXPECT_THAT(map.walk({{20, 111}}, {{45, 111}}).points, ElementsAre(Point3{{45, 111}}));
  EXPECT_TRUE(passes(map.walk({{41, 111}}, {{41, 111}, 3}), {41, 111}, {40, 96}, 1.5F));
}

TEST(Paths, TheStreetUnderABridgeStaysApartFromTheRoadOnIt) {
  NavFixture map(levels::flyover(6), {.expansions = {10'000}});
  EXPECT_EQ(map.walk({{1, -30}}, {{1, 30}}).points.size(), 1U);
  const NavPath up = map.walk({{1, 1}}, {{1, 1}, 6});
  EXPECT_TRUE(up.outcome != SearchOutcome::complete || up.points.size() > 2);
  EXPECT_EQ(map.planner.reach({{1, 1}}, {{1, 1}, 6}), SearchOutcome::complete);
  EXPECT_EQ(map.walk({{-160, 1}}, {{1, 1}, 6}).outcome, SearchOutcome::complete);
}

TEST(Paths, StairsMayStandOnAFloor) {
  Level level = course::deck();
  level.structures.push_back({StructureKind::stairs, {34, 115}, 270, 4, 2, 3, 3});
  level.structures.push_back({StructureKind::floor, {28, 115}, 0, 6, 8, 5.8F, 0.2F});
  const NavPath path = NavFixture(level).walk({{40, 90}}, {{27, 115}, 6});
  EXPECT_EQ(path.outcome, SearchOutcome::complete);
  EXPECT_TRUE(passes(path, {40, 90}, {36, 115}, 1.1F));
}

TEST(Paths, ATableTopIsUnreachable) {
  NavFixture map({.structures = {{StructureKind::block, {1, 1}, 0, 3, 3, 0, 0.9F}}});
  EXPECT_EQ(map.planner.reach({{-9, 1}}, {{1, 1}, 0.9F}), SearchOutcome::unreachable);
  EXPECT_FALSE(map.planner.line_clear(NavAgentKind::person, {-9, 1}, {9, 1}));
}

TEST(Paths, ALadderOrALiftJoinsARoof) {
  Level level = course::alleys();
  level.ladders = {{{{24, 11}}, {{21, 11}, 6}}};
  level.lifts = {{{-21, -11}, {0, 6}}};
  NavFixture map(level);
  EXPECT_EQ(map.planner.reach({{40, 0}}, {{11, 11}, 6}), SearchOutcome::complete);
  EXPECT_EQ(map.planner.reach({{40, 0}}, {{-11, -11}, 6}), SearchOutcome::complete);
  EXPECT_EQ(map.planner.reach({{40, 0}}, {{-11, 11}, 6}), SearchOutcome::unreachable);
  EXPECT_EQ(map.walk({{11, 11}, 6}, {{40, 0}}).outcome, SearchOutcome::complete);
  EXPECT_EQ(
      map.planner.plan_walk({.from = {{11, 11}, 6}, .to = {{40, 0}}, .climbs = false}).outcome,
      SearchOutcome::unreachable);
}

TEST(Paths, AreTheSameAfterTheWaypointCacheOverflows) {
  Level level = course::alleys();
  level.ladders = {{{{24, 11}}, {{21, 11}, 6}}};
  NavFixture map(level);
  const NavPath before = map.walk({{40, 0}}, {{11, 11}, 6});
  for (const float z : {-9'000.0F, 9'000.0F}) {
    EXPECT_EQ(map.planner.reach({{-40'000, z}}, {{40'000, 2 * z}}), SearchOutcome::complete);
  }
  EXPECT_EQ(map.planner.reach({{-45'000, -45'000}}, {{45'000, 0}}), SearchOutcome::complete);
  EXPECT_EQ(map.walk({{40, 0}}, {{11, 11}, 6}).points, before.points);
}

TEST(Paths, ALadderWithNoFloorAtItsTopLeadsNowhere) {
  EXPECT_TRUE(course::world_of({.ladders = {{{}, {{1, 0}, 6}}}}).climbs.empty());
}

/// A yard whose only way out is a gap with a right-angled bend, turned and moved at random.
TEST(Paths, LeadThroughAGapExactlyIfABodyFits) {
  Random random = Random::stream(1, "gaps");
  for (int trial = 0; trial < 150; ++trial) {
    const bool fits = trial % 3 != 0;
    const float gap = fits ? random.between(0.82F, 3.0F) : random.between(0.1F, 0.68F);
    Box frame{{random.between(0, 16), 0}};
    frame.centre.z = random.between(0, 16);
    frame.forward = direction_of(random.between(-pi, pi));
    const float leg = random.between(6, 40);
    Level level{.nav_cell = std::array{2.0F, 1.0F, 3.0F, 2.0F, 0.5F}[trial % 5]};
    const auto add = [&](Vec2 low, Vec2 high) {
      level.buildings.push_back(course::house(low, high));
      for (Vec2& corner : level.buildings.back().outline) {
        corner = from_local(frame, corner);
      }
    };
    add({-9, -9}, {-8, 1});
    add({8, -9}, {9, 1});
    add({-9, -9}, {9, -8});
    add({-9, 0}, {0, leg + gap + 1});
    add({gap, 0}, {9, leg});
    add({-1, leg + gap}, {9, leg + gap + 3});
    NavFixture map(level);
    const Point3 inside{from_local(frame, {3, -4})};
    const Point3 outside{from_local(frame, {15, leg})};
    const SearchOutcome expected = fits ? SearchOutcome::complete : SearchOutcome::unreachable;
    EXPECT_EQ(map.planner.reach(outside, inside), expected) << trial << ": " << gap << " m";
    if (fits) {
      EXPECT_EQ(map.planner.reach(inside, outside), expected) << trial << ": " << gap << " m";
      EXPECT_EQ(map.planner.reach({from_local(frame, {0.5F * gap, 0.5F * leg})}, inside), expected)
          << trial << ": " << gap << " m";
    }
  }
}

/// Plans once a tick until the search ends. Before each tick, `prepare` may replace the planner.
template <class Prepare>
std::pair<NavPath, int> plan_to_the_end(Planner* planner, const GridQuery& query,
                                        Prepare&& prepare) {
  for (int ticks = 1;; ++ticks) {
    planner = prepare(planner);
    planner->begin_tick();
    EXPECT_TRUE(planner->grant(EntityId{1}));
    const Planner::WalkPlan plan = planner->plan_walk(EntityId{1}, query);
    EXPECT_LE(plan.path.expansions, 50U);
    if (plan.is_final) {
      return {plan.path, ticks};
    }
  }
}

TEST(Paths, ASpentSearchContinuesAndSurvivesARestore) {
  const GridQuery query{{{-30, 0}}, {{30, 36}}};
  const NavTuning tuning{.expansions = {50}};
  NavFixture map(course::zigzag(), tuning);
  const auto [path, ticks] = plan_to_the_end(&map.planner, query, std::identity{});
  EXPECT_EQ(path.outcome, SearchOutcome::complete);
  EXPECT_GT(ticks, 4);
  EXPECT_EQ(path.points, NavFixture(course::zigzag()).walk(query.from, query.to).points);

  std::unique_ptr<Planner> restored;
  const auto again = plan_to_the_end(&map.planner, query, [&](const Planner* old) {
    auto fresh = std::make_unique<Planner>(map.world, tuning);
    fresh->searches() = old->searches();
    restored = std::move(fresh);
    return restored.get();
  });
  EXPECT_EQ(again.first.points, path.points);
  EXPECT_EQ(again.second, ticks);
}

TEST(Paths, ALongSearchEndsAtAnIslandAtItsLimitOrWhenNobodyAsks) {
  NavFixture map({.buildings = {course::house({0, 0}, {8, 8})}},
                 {.expansions = {50}, .longest_search = {170}});
  const auto roof = plan_to_the_end(&map.planner, {{{-9, 0}}, {{4, 4}, 6}}, std::identity{});
  EXPECT_EQ(roof.first.outcome, SearchOutcome::unreachable);
  EXPECT_EQ(roof.second, 2);
  const GridQuery far{{{-9, 4}}, {{900, 4}}};
  const auto spent = plan_to_the_end(&map.planner, far, std::identity{});
  EXPECT_EQ(spent.first.outcome, SearchOutcome::partial);
  EXPECT_EQ(spent.second, 5);
  map.planner.plan_walk(EntityId{1}, far);
  map.planner.begin_tick();
  EXPECT_TRUE(map.planner.is_searching(EntityId{1}));
  map.planner.begin_tick();
  EXPECT_FALSE(map.planner.is_searching(EntityId{1}));
}

TEST(Paths, AnAlleyIsOpenToPeopleAndClosedToCars) {
  NavFixture map(course::alleys());
  EXPECT_TRUE(map.planner.line_clear(NavAgentKind::person, {1, -30}, {1, 30}));
  EXPECT_FALSE(map.planner.line_clear(NavAgentKind::car, {1, -30}, {1, 30}));
  const NavPath& into = map.planner.plan_drive({{1, -40}}, {0, 1}, {{1, 1}}).path;
  EXPECT_NE(into.outcome, SearchOutcome::complete);
  EXPECT_FALSE(within(into.points.back().at, {1, 1}, 20));
}

TEST(Paths, APartialPathLeadsTowardTheGoal) {
  const NavPath path =
      NavFixture(course::zigzag(), {.expansions = {10}}).walk({{0, -40}}, {{0, 36}});
  EXPECT_EQ(path.outcome, SearchOutcome::partial);
  EXPECT_NEAR(path.points.back().at.z, -19, 1);
}

TEST(Paths, DoNotDependOnWhatTheCacheHolds) {
  NavFixture used(course::deck());
  used.planner.warm({40, 100}, 40);
  used.planner.warm({40 + 2048, 100}, 20);  // these tiles take the places of the deck's
  EXPECT_EQ(used.walk({{20, 120}}, {{35, 111}, 3}).points,
            NavFixture(course::deck()).walk({{20, 120}}, {{35, 111}, 3}).points);
}

TEST(Paths, ACarTakesTheRoadsUnlessTheyEndOrGoTooFarRound) {
  NavFixture map(course::loop());
  const auto round = map.planner.plan_drive({{78, 30}}, {0, -1}, {{0, -58}});
  EXPECT_EQ(round.kind, RouteKind::roads);
  EXPECT_TRUE(passes(round.path, {78, 30}, {78, -30}, 0.1F));
  EXPECT_EQ(map.planner.plan_drive({{130, 0}}, {1, 0}, {{78, -40}}).kind, RouteKind::grid);

  Level level = course::loop();
  level.buildings = {course::house({-10, -10}, {10, 10})};
  level.nodes[3].at.x = level.nodes[4].at.x = -300;
  level.nodes[0].at.x = level.nodes[1].at.x = level.nodes[2].at.x = 130;
  level.structures.clear();
  level.roads.pop_back();
  EXPECT_EQ(NavFixture(level).planner.plan_drive({{0, 58}}, {1, 0}, {{0, -58}}).kind,
            RouteKind::grid);
}

TEST(Plans, GoFourATickToTheLongestWaitAndThenTheLowestId) {
  NavFixture map(Level{});
  const auto granted = [&](std::initializer_list<std::uint32_t> askers) {
    map.planner.begin_tick();
    std::vector<std::uint32_t> ids;
    std::copy_if(askers.begin(), askers.end(), std::back_inserter(ids),
                 [&](std::uint32_t id) { return map.planner.grant(EntityId{id}); });
    return ids;
  };
  EXPECT_THAT(granted({1, 2, 3, 4, 9, 8, 7, 6, 5}), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(granted({1, 2, 3, 4, 5, 6, 7, 8, 9}), ElementsAre(5, 6, 7, 8));
  EXPECT_THAT(granted({1, 2, 3, 4, 9}), ElementsAre(1, 2, 3, 9));
  EXPECT_THAT(granted({}), ElementsAre());
  map.planner.begin_tick();
  EXPECT_TRUE(map.planner.waiting.empty());
}

TEST(Plans, WaitForTheNextTickAfterALongSearch) {
  NavFixture map(course::alleys());
  map.planner.begin_tick();
  ASSERT_TRUE(map.planner.grant(EntityId{1}));
  EXPECT_EQ(map.walk({{40, 0}}, {{11, 11}, 6}).outcome, SearchOutcome::partial);
  EXPECT_FALSE(map.planner.grant(EntityId{2}));
  map.planner.begin_tick();
  EXPECT_TRUE(map.planner.grant(EntityId{2}));
}

}  // namespace
}  // namespace lockstep
