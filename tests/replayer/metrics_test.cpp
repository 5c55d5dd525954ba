#include "replayer/metrics/metrics.h"

#include <gtest/gtest.h>

namespace lockstep {
namespace {

ObservedEntity car(std::uint32_t id, float speed, Name kind = "traffic", Name class_name = "van") {
  return {.id = EntityId{id}, .kind = kind, .class_ = class_name, .speed = speed};
}

/// One car with these speeds 50 ms apart; `event` happens to it just before the last.
MetricGroup measure(const std::vector<float>& speeds, Name event = "honk") {
  Metrics metrics;
  const auto last = static_cast<Tick>(speeds.size() - 1) * 3;
  for (Tick tick = 0; tick <= last; ++tick) {
    Observation seen{.entities = {car(4, speeds[tick / 3])}};
    if (tick + 1 == last) {
      seen.events.push_back({event, EntityId{4}, "traffic"});
    }
    metrics.observe(tick, seen);
  }
  return metrics.summary().groups.at(0);
}

TEST(Metrics, AreForwardDifferencesOfMeasuredSpeed) {
  const MetricGroup group = measure({1.0F, 1.125F, 1.125F, 0.625F});
  EXPECT_EQ(group.figures.samples, 4);
  EXPECT_NEAR(group.figures.accel_max, 2.5, 1e-9);
  EXPECT_NEAR(group.figures.decel_max, 10.0, 1e-9);
  EXPECT_NEAR(group.figures.accel_p50, 2.5, 1e-9);
  EXPECT_NEAR(group.figures.accel_p99, 10.0, 1e-9);
  EXPECT_NEAR(group.figures.accel_over5_share, 1.0 / 3, 1e-9);
  EXPECT_NEAR(group.figures.jerk_p99, 200.0, 1e-6);
  EXPECT_NEAR(group.figures.mean_speed, 0.96875, 1e-9);
  EXPECT_EQ(group.worst.decel_max->time, 0.15);
  EXPECT_EQ(group.worst.decel_max->entity, EntityId{4});
}

TEST(Metrics, AHardFlipIsWithin100Milliseconds) {
  EXPECT_EQ(measure({5.0F, 4.8F, 4.95F, 5.1F}).figures.hard_flips, 1);
  EXPECT_EQ(measure({5.0F, 4.8F, 4.8F, 4.95F}).figures.hard_flips, 1);
  EXPECT_EQ(measure({5.0F, 4.8F, 4.8F, 4.8F, 4.95F}).figures.hard_flips, 0);
  EXPECT_EQ(measure({5.0F, 4.9F, 5.05F}).figures.hard_flips, 0);
}

TEST(Metrics, ACrashCountsAndAPlacementDoesNot) {
  EXPECT_NEAR(measure({9.0F, 9.0F, 0.0F}, event_type::collision).figures.decel_max, 180.0, 1e-6);
  EXPECT_EQ(measure({9.0F, 9.0F, 0.0F}, event_type::placed).figures.decel_max, 0.0);
}

TEST(Metrics, TheLongestWaitIsOneStandstill) {
  EXPECT_EQ(measure({0, 0, 1, 0, 0, 0, 0, 1, 0}).figures.longest_wait, 0.15);
}

TEST(Metrics, FollowEachVehicleAsOthersComeAndGo) {
  Metrics metrics;
  metrics.observe(0, {.entities = {car(1, 1), car(3, 3), car(5, 5)}});
  metrics.observe(3, {.entities = {car(2, 2), car(3, 3), car(6, 6)}});
  metrics.observe(6, {.entities = {car(1, 9), car(6, 6.5F)}});
  const MetricValues figures = metrics.summary().groups.at(0).figures;
  EXPECT_NEAR(figures.accel_max, 10.0, 1e-9);
  EXPECT_EQ(figures.accel_over5_share, 0.5);
}

TEST(Metrics, ACollisionCountsOnceForEachKindAndClass) {
  Metrics metrics;
  metrics.observe(0, {.entities = {car(1, 0), car(2, 0, "traffic", "bus"), car(3, 0, "player")},
                      .events = {{event_type::collision, EntityId{1}, "traffic", EntityId{2}},
                                 {event_type::collision, EntityId{1}, "traffic", EntityId{3}}}});
  std::string counts;
  for (const MetricValue& each : metrics.summary().values) {
    if (each.name == "collisions") {
      counts += each.group + "." + each.class_ + "=" + to_text(each.value) + " ";
    }
  }
  EXPECT_EQ(counts, "player.=1 player.van=1 traffic.=2 traffic.bus=1 traffic.van=2 ");
}

TEST(Histogram, GivesTheNearestRank) {
  Histogram histogram;
  for (int value = 1; value <= 150; ++value) {
    histogram.add(value * 0.5);
  }
  EXPECT_EQ(histogram.percentile(50), 37.5);
  EXPECT_EQ(histogram.percentile(99), 74.5);
}

}  // namespace
}  // namespace lockstep
