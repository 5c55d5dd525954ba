#include "replayer/compare/confidence_interval.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace lockstep {
namespace {

/// Boost's default is `long double`, whose tables fail to initialise under Valgrind.
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::optional<ConfidenceInterval> interval_of(std::span<const double> differences, double risk,
                                              bool counts) {
  if (differences.size() < 2) {
    return std::nullopt;
  }
  const auto pairs = static_cast<double>(differences.size());
  const double mean = mean_of(differences);
  double squares = 0.0;
  double events = 0.0;
  for (const double difference : differences) {
    squares += (difference - mean) * (difference - mean);
    events += std::abs(difference);
  }
  const double t = quantile(
      complement(boost::math::students_t_distribution<double, InDouble>(pairs - 1), risk / 2));
  double reach = t * std::sqrt(squares / (pairs - 1) / pairs);
  if (counts) {
    const double z =
        quantile(complement(boost::math::normal_distribution<double, InDouble>(), risk / 2));
    reach = std::max(reach, z * std::sqrt(std::max(events, 1.0)) / pairs);
  }
  return ConfidenceInterval{mean - reach, mean + reach};
}

}  // namespace lockstep
