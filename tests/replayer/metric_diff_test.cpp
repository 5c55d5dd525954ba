#include "replayer/compare/metric_diff.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "replayer/metrics/default_metrics.h"

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Traffic {
  double accel_p99 = 3.0;
  double mean_speed = 6.0;
  double collisions = 0.0;

  [[nodiscard]] MetricSummary summary() const {
    return {.groups = {{.kind = "traffic"}},
            .values = {{"traffic", "", "accel_p99", "", accel_p99},
                       {"traffic", "", "mean_speed", "", mean_speed},
                       {"traffic", "", "collisions", "", collisions, true}}};
  }
};

/// Runs whose observations all differ, and whose metrics are equal but for `change`.
std::vector<RunPair> pairs_with(std::uint64_t seeds,
                                const std::function<void(std::uint64_t, Traffic&)>& change) {
  std::vector<RunPair> pairs;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Traffic head;
    change(seed, head);
    pairs.push_back({seed, {Traffic{}.summary(), 0, seed}, {head.summary(), 0, seed + seeds}});
  }
  return pairs;
}

MetricDiff judged(const std::vector<RunPair>& pairs, const Criteria& criteria = {},
                  std::size_t scenarios = 1) {
  return compare_paired_metrics(pairs, rules_of(default_metrics()), criteria, scenarios);
}

/// Returns the share of 400 growing samples whose interval ever puts the mean above the true 0.
double share_ever_wrong(const std::function<double(std::mt19937&)>& draw,
                        const std::function<bool(std::span<const double>)>& is_above_zero) {
  constexpr int trials = 400;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a repeatable test
  int wrong = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> differences;
    bool was_wrong = false;
    while (differences.size() < 300 && !was_wrong) {
      differences.push_back(draw(random));
      was_wrong = differences.size() % 5 == 0 && is_above_zero(differences);
    }
    wrong += was_wrong ? 1 : 0;
  }
  return static_cast<double>(wrong) / trials;
}

TEST(Interval, IsStudentsForHisSleepData) {
  const std::array differences{1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4};
  const ConfidenceInterval interval = student_interval(differences, 0.025).value();
  EXPECT_NEAR(interval.low, 0.7001142, 1e-6);
  EXPECT_NEAR(interval.high, 2.4598858, 1e-6);
}

TEST(Interval, ASequentialOneKeepsItsRiskHoweverOftenItLooksAndStudentsDoesNot) {
  const auto normal = [](std::mt19937& random) { return std::normal_distribution()(random); };
  const auto wrong_with = [&](auto interval_of) {
    return share_ever_wrong(normal, [&](std::span<const double> differences) {
      return interval_of(differences, 0.05).value_or(ConfidenceInterval{}).low > 0.0;
    });
  };
  EXPECT_GT(wrong_with(student_interval), 0.15);
  EXPECT_THAT(wrong_with(sequential_interval), testing::AllOf(testing::Gt(0), testing::Le(0.05)));
}

TEST(Interval, BettingKeepsItsRiskOnSingleEventsAndOnBursts) {
  const auto wrong_with = [](double mean, const std::function<double(std::mt19937&)>& draw) {
    return share_ever_wrong(draw, [=](std::span<const double> differences) {
      return betting_interval(differences, 0.05).low > mean;
    });
  };
  // An event in one run of twenty on one side alone, where a t interval is far too narrow.
  EXPECT_LE(wrong_with(-0.05, [](std::mt19937& random) { return random() % 20 == 0 ? -1.0 : 0.0; }),
            0.05);
  EXPECT_LE(wrong_with(0.0,
                       [](std::mt19937& random) {
                         const auto burst = [&] { return random() % 5 == 0 ? random() % 6 : 0; };
                         const auto base = static_cast<double>(burst());
                         return static_cast<double>(burst()) - base;
                       }),
            0.05);
}

TEST(Interval, SeedsThatAllAgreeLeaveRoomForAnEvent) {
  // With a true rate of 13.9%, twenty seeds show no event once in twenty times.
  const ConfidenceInterval interval = betting_interval(std::vector(20, 0.0), 0.05);
  EXPECT_GT(interval.high, 0.139);
  EXPECT_LT(interval.high, 0.17);
  EXPECT_EQ(interval.low, -interval.high);
}

TEST(MetricDiff, MoreScenariosInTheReportAskForMoreEvidence) {
  const auto pairs = pairs_with(
      20, [](auto seed, Traffic& head) { head.accel_p99 += seed % 2 == 0 ? 1.6 : -0.4; });
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::regressed);
  EXPECT_EQ(judged(pairs, {}, 20).verdict, DiffVerdict::within_noise);
}

TEST(MetricDiff, ACertainChangeCountsOnlyBeyondItsMargin) {
  const auto pairs = pairs_with(20, [](auto, Traffic& head) { head.accel_p99 += 0.04; });
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::within_noise);
  Criteria criteria{.margins = {{"", {.share = 0.01}}}};
  EXPECT_EQ(judged(pairs, criteria).verdict, DiffVerdict::regressed);
  criteria.margins["traffic.accel_p99"] = {0.1};
  EXPECT_EQ(judged(pairs, criteria).verdict, DiffVerdict::within_noise);
}

TEST(MetricDiff, AFewRareEventsAreNoiseEvenWhenEverySeedAgrees) {
  const auto crash = [](auto, Traffic& head) { head.collisions = 1; };
  EXPECT_EQ(judged(pairs_with(3, crash)).verdict, DiffVerdict::within_noise);
  EXPECT_EQ(judged(pairs_with(20, crash)).verdict, DiffVerdict::regressed);
}

TEST(MetricDiff, OneSeedProvesNothingAndSaysSo) {
  const auto pairs = pairs_with(1, [](auto, Traffic& head) { head.accel_p99 = 9; });
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::within_noise);
  EXPECT_THAT(judged(pairs).notes, ElementsAre(HasSubstr("one seed")));
  EXPECT_EQ(judged(pairs, {.proving = true}).verdict, DiffVerdict::inconclusive);
}

TEST(MetricDiff, SmootherIsImprovedOnlyOnceAllElseIsShownNoWorse) {
  const auto smoother = [](std::uint64_t seeds, double even_speed, double odd_speed) {
    return judged(pairs_with(seeds,
                             [=](auto seed, Traffic& head) {
                               head.accel_p99 = 1.0;
                               head.mean_speed = seed % 2 == 0 ? even_speed : odd_speed;
                             }))
        .verdict;
  };
  EXPECT_EQ(smoother(80, 6.0, 6.0), DiffVerdict::improved);
  EXPECT_EQ(smoother(20, 6.0, 6.0), DiffVerdict::within_noise) << "a collision could hide";
  EXPECT_EQ(smoother(80, 8.0, 4.0), DiffVerdict::within_noise) << "so could a loss of speed";
  EXPECT_EQ(smoother(80, 0.0, 0.0), DiffVerdict::regressed);
}

TEST(MetricDiff, AnExpectationThatBreaksCannotHideBehindOneThatMends) {
  auto pairs = pairs_with(20, [](auto, Traffic&) {});
  for (RunPair& pair : pairs) {
    pair.base.expectations = {"late", ""};
    pair.head.expectations = {"", "crashed"};
  }
  const MetricDiff result = judged(pairs);
  EXPECT_EQ(result.metrics[0].base, result.metrics[0].head);
  EXPECT_EQ(result.verdict, DiffVerdict::regressed);
  ASSERT_EQ(result.broken.size(), 1U);
  EXPECT_EQ(result.broken[0].failure, "crashed");
}

TEST(MetricDiff, AKindThatVanishesIsARegressionAndANewOneIsAChange) {
  auto pairs = pairs_with(20, [](auto, Traffic&) {});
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
  EXPECT_EQ(judged(pairs).verdict, DiffVerdict::changed);
}

}  // namespace
}  // namespace lockstep
