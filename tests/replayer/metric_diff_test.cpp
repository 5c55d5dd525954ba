#include "replayer/compare/metric_diff.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Change = std::function<void(std::uint64_t seed, MetricValues& head)>;

/// Runs whose observations all differ, and whose figures are equal but for `change`.
std::vector<RunPair> pairs_with(std::uint64_t seeds, const Change& change) {
  std::vector<RunPair> pairs;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const MetricValues figures{.accel_p99 = 3.0, .mean_speed = 6.0, .collisions = 0};
    const MetricSummary summary{{{.kind = "traffic", .figures = figures}}};
    pairs.push_back({seed, {summary, 0, seed}, {summary, 0, seed + seeds}});
    change(seed, pairs.back().head.summary.groups[0].figures);
  }
  return pairs;
}

MetricDiff judged(const std::vector<RunPair>& pairs, const Criteria& criteria = {}) {
  return compare_paired_metrics(pairs, criteria, count_tests(pairs));
}

TEST(Interval, IsStudentsForHisSleepData) {
  const std::array differences{1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4};
  const ConfidenceInterval interval = interval_of(differences, 0.05, false).value();
  EXPECT_NEAR(interval.low, 0.7001142, 1e-6);
  EXPECT_NEAR(interval.high, 2.4598858, 1e-6);
}

TEST(MetricDiff, MoreMetricsInTheReportAskForMoreEvidence) {
  const auto pairs = pairs_with(
      20, [](auto seed, MetricValues& head) { head.accel_p99 += seed % 2 == 0 ? 1.6 : -0.4; });
  EXPECT_EQ(compare_paired_metrics(pairs, {}, 1).verdict, DiffVerdict::regressed);
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::within_noise);
}

TEST(MetricDiff, ACertainChangeCountsOnlyBeyondItsTolerance) {
  const auto pairs = pairs_with(20, [](auto, MetricValues& head) { head.accel_p99 += 0.04; });
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::within_noise);
  Criteria criteria{.tolerances = {{"", {0.01, true}}}};
  EXPECT_EQ(judged(pairs, criteria).verdict, DiffVerdict::regressed);
  criteria.tolerances["traffic.accel_p99"] = {0.1};
  EXPECT_EQ(judged(pairs, criteria).verdict, DiffVerdict::within_noise);
}

TEST(MetricDiff, AFewRareEventsAreNoiseEvenWhenEverySeedAgrees) {
  const auto crash = [](auto, MetricValues& head) { head.collisions = 1; };
  EXPECT_EQ(judged(pairs_with(3, crash)).verdict, DiffVerdict::within_noise);
  EXPECT_EQ(judged(pairs_with(20, crash)).verdict, DiffVerdict::regressed);
}

TEST(MetricDiff, OneSeedProvesNothingAndSaysSo) {
  const MetricDiff one =
      judged(pairs_with(1, [](auto, MetricValues& head) { head.accel_p99 = 9; }));
  EXPECT_EQ(one.verdict, DiffVerdict::within_noise);
  EXPECT_THAT(one.notes, ElementsAre(HasSubstr("one seed")));
}

TEST(MetricDiff, SmootherIsImprovedOnlyWhileTheFlowHolds) {
  const auto smoother = [](double even_seeds, double odd_seeds) {
    return judged(pairs_with(4,
                             [=](auto seed, MetricValues& head) {
                               head.accel_p99 = 1.0;
                               head.mean_speed = seed % 2 == 0 ? even_seeds : odd_seeds;
                             }))
        .verdict;
  };
  EXPECT_EQ(smoother(6.0, 6.0), DiffVerdict::improved);
  EXPECT_EQ(smoother(6.0, 0.0), DiffVerdict::within_noise);
  EXPECT_EQ(smoother(0.0, 0.0), DiffVerdict::regressed);
}

TEST(MetricDiff, AKindThatVanishesIsARegressionAndANewOneIsNot) {
  auto pairs = pairs_with(20, [](auto, MetricValues&) {});
  for (RunPair& pair : pairs) {
    pair.head.summary = {};
  }
  const MetricDiff lost = judged(pairs);
  EXPECT_EQ(lost.verdict, DiffVerdict::regressed);
  EXPECT_EQ(lost.metrics.front().verdict, DiffVerdict::unpaired);
  EXPECT_EQ(lost.metrics.back().name, "traffic.present");
  for (RunPair& pair : pairs) {
    std::swap(pair.base, pair.head);
  }
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::within_noise);
}

}  // namespace
}  // namespace lockstep
