#include "replayer/compare/confidence_interval.h"

#include <algorithm>
#include <array>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <map>
#include <numeric>

namespace lockstep {
namespace {

/// Boost's default is `long double`, whose tables fail to initialise under Valgrind.
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// The precision of the prior on the mean over the standard deviation. A smaller one finds large
/// changes sooner, and a larger one proves small margins sooner.
constexpr double prior_precision = 4.0;

/// A share of the initial wealth, which stakes a fixed fraction of itself on every pair.
struct Bet {
  double weight;
  double stake;
};

/// Staking everything is best when all pairs agree or lean one way, which is the usual case.
constexpr std::array<Bet, 6> bets{
    {{0.5, 1.0}, {0.1, 0.75}, {0.1, 0.5}, {0.1, 0.25}, {0.1, 0.125}, {0.1, 0.0625}}};

double sum_of_squares(std::span<const double> values, double mean) {
  return std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
    return sum + (value - mean) * (value - mean);
  });
}

/// Returns the highest mean that bets on a higher one reject. `counts` has the number of pairs with
/// each difference, which lies within `range` of 0.
double lowest_plausible_mean(const std::map<double, double>& counts, double range, double mean,
                             double risk) {
  const auto excess_wealth = [&](double supposed) {
    double wealth = 0.0;
    for (const auto& [weight, stake] : bets) {
      double log_growth = 0.0;
      for (const auto& [difference, count] : counts) {
        const double gain = stake * (difference - supposed) / (supposed + range);
        log_growth += count * std::log1p(std::max(gain, -1.0));
      }
      wealth += weight * std::exp(std::min(log_growth, 100.0));
    }
    return wealth - 1.0 / risk;
  };
  const double least = -range * (1.0 - 1e-9);
  if (mean <= least || excess_wealth(least) <= 0.0) {
    return -range;
  }
  const auto is_close = [&](double a, double b) { return b - a < 1e-9 * range; };
  return boost::math::tools::bisect(excess_wealth, least, mean, is_close).first;
}

}  // namespace

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::optional<ConfidenceInterval> student_interval(std::span<const double> differences,
                                                   double risk) {
  if (differences.size() < 2) {
    return std::nullopt;
  }
  const auto pairs = static_cast<double>(differences.size());
  const double mean = mean_of(differences);
  const double t =
      quantile(complement(boost::math::students_t_distribution<double, InDouble>(pairs - 1), risk));
  const double reach = t * std::sqrt(sum_of_squares(differences, mean) / (pairs - 1) / pairs);
  return ConfidenceInterval{mean - reach, mean + reach};
}

std::optional<ConfidenceInterval> sequential_interval(std::span<const double> differences,
                                                      double risk) {
  if (differences.size() < 2) {
    return std::nullopt;
  }
  const auto pairs = static_cast<double>(differences.size());
  const double mean = mean_of(differences);
  // The two-sided martingale is the mean of two one-sided ones, and the losing one is at most 1.
  const double both_sides = 2.0 * risk / (1.0 + risk);
  const double precision = pairs + prior_precision;
  const double q = std::pow(both_sides * both_sides * prior_precision / precision, 1.0 / pairs);
  if (precision * q <= prior_precision) {
    return std::nullopt;
  }
  const double reach = std::sqrt(sum_of_squares(differences, mean) / pairs * precision * (1.0 - q) /
                                 (precision * q - prior_precision));
  return ConfidenceInterval{mean - reach, mean + reach};
}

ConfidenceInterval betting_interval(std::span<const double> differences, double risk) {
  std::map<double, double> counts;
  std::map<double, double> mirrored;
  double range = 1.0;
  for (const double difference : differences) {
    ++counts[difference];
    ++mirrored[-difference];
    range = std::max(range, std::abs(difference));
  }
  const double mean = mean_of(differences);
  return {lowest_plausible_mean(counts, range, mean, risk),
          -lowest_plausible_mean(mirrored, range, -mean, risk)};
}

double chance_of_so_many_losses(std::span<const double> differences) {
  const auto gains = std::ranges::count_if(differences, [](double each) { return each > 0.0; });
  const auto losses = std::ranges::count_if(differences, [](double each) { return each < 0.0; });
  return cdf(
      boost::math::binomial_distribution<double, InDouble>(static_cast<double>(gains + losses)),
      static_cast<double>(gains));
}

}  // namespace lockstep
