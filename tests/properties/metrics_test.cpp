// The streaming metrics against docs/reference/metrics.md, worked out the plain way from whole
// lists.

#include "replayer/metrics/metrics.h"

#include <numeric>

#include "tests/properties/draw.h"

namespace lockstep {
namespace {

struct Reading {
  double time = 0.0;
  double speed = 0.0;
};

/// The readings of one vehicle, with no placement between them.
using Stretch = std::vector<Reading>;

double accel_into(const Stretch& stretch, std::size_t index) {
  return (stretch[index].speed - stretch[index - 1].speed) /
         (stretch[index].time - stretch[index - 1].time);
}

bool ends_a_hard_flip(const Stretch& stretch, std::size_t index) {
  for (std::size_t earlier = index - 1; earlier > 0 && accel_into(stretch, earlier) < 2;
       --earlier) {
    if (accel_into(stretch, earlier) <= -3 && stretch[index].time - stretch[earlier].time < 0.101) {
      return accel_into(stretch, index) >= 2;
    }
  }
  return false;
}

double wait_until(const Stretch& stretch, std::size_t index) {
  double wait = 0.0;
  for (std::size_t from = index + 1; from > 0 && std::abs(stretch[from - 1].speed) < 0.1; --from) {
    wait = stretch[index].time - stretch[from - 1].time;
  }
  return wait;
}

double nearest_rank(std::vector<double> values, int percent) {
  std::sort(values.begin(), values.end());
  for (std::size_t rank = 1; rank <= values.size(); ++rank) {
    if (rank * 100 >= values.size() * percent) {
      return values[rank - 1];
    }
  }
  return 0.0;
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) /
         std::max(1.0, static_cast<double>(values.size()));
}

MetricValues plain_figures(const std::vector<Stretch>& stretches) {
  MetricValues figures;
  std::vector<double> speeds;
  std::vector<double> accels;
  std::vector<double> harsh;
  std::vector<double> jerks;
  for (const Stretch& stretch : stretches) {
    for (std::size_t index = 0; index < stretch.size(); ++index) {
      speeds.push_back(stretch[index].speed);
      figures.longest_wait = std::max(figures.longest_wait, wait_until(stretch, index));
      if (index >= 1) {
        const double accel = accel_into(stretch, index);
        accels.push_back(std::abs(accel));
        harsh.push_back(std::abs(accel) > 5 ? 1 : 0);
        figures.accel_max = std::max(figures.accel_max, accel);
        figures.decel_max = std::max(figures.decel_max, -accel);
        figures.hard_flips += ends_a_hard_flip(stretch, index) ? 1 : 0;
      }
      if (index >= 2) {
        const double change = accel_into(stretch, index) - accel_into(stretch, index - 1);
        jerks.push_back(std::abs(change) * 2 / (stretch[index].time - stretch[index - 2].time));
      }
    }
  }
  figures.samples = speeds.size();
  figures.mean_speed = mean_of(speeds);
  figures.accel_over5_share = mean_of(harsh);
  figures.accel_p50 = nearest_rank(accels, 50);
  figures.accel_p99 = nearest_rank(accels, 99);
  figures.jerk_p99 = nearest_rank(jerks, 99);
  figures.jerk_max = nearest_rank(jerks, 100);
  return figures;
}

constexpr double rounding = 1e-6;

/// Never too low, and too high by less than a bin.
bool is_in_the_bin_of(double found, double exact) {
  return found >= exact - rounding &&
         found <= exact + (exact < 128 ? 0.01 : exact / 100) + rounding;
}

void expect_figures_of(const std::vector<Stretch>& stretches, const MetricValues& found) {
  const MetricValues plain = plain_figures(stretches);
  RC_ASSERT(found.samples == plain.samples);
  RC_ASSERT(found.hard_flips == plain.hard_flips);
  RC_ASSERT(found.accel_max == plain.accel_max);
  RC_ASSERT(found.decel_max == plain.decel_max);
  RC_ASSERT(found.accel_over5_share == plain.accel_over5_share);
  RC_ASSERT(std::abs(found.jerk_max - plain.jerk_max) < rounding);
  RC_ASSERT(std::abs(found.mean_speed - plain.mean_speed) < rounding);
  RC_ASSERT(std::abs(found.longest_wait - plain.longest_wait) < rounding);
  RC_ASSERT(is_in_the_bin_of(found.accel_p50, plain.accel_p50));
  RC_ASSERT(is_in_the_bin_of(found.accel_p99, plain.accel_p99));
  RC_ASSERT(is_in_the_bin_of(found.jerk_p99, plain.jerk_p99));
}

/// Often it stands, or its acceleration lies on a threshold.
double draw_speed_after(double speed, double period) {
  if (one_in(5)) {
    return draw_among({0.0, 0.0625, -0.0625});
  }
  return speed + period * (one_in(2) ? draw_between(-640, 640) / 64.0
                                     : draw_among({0.0, -3.0, 2.0, 5.0, -5.0}));
}

RC_GTEST_PROP(AnyPercentile, IsAValueThatOccurredInTheBinOfTheNearestRank, ()) {
  std::vector<double> values(draw_between(1, 120));
  const double step = draw_among({0.0001, 0.01, 0.13, 1e5});
  Histogram histogram;
  for (double& value : values) {
    value = step * draw_between(0, 2000);
    histogram.add(value);
  }
  const int percent = draw_between(1, 100);
  const double found = histogram.percentile(percent);
  RC_ASSERT(is_in_the_bin_of(found, nearest_rank(values, percent)));
  RC_ASSERT(std::count(values.begin(), values.end(), found) > 0);
}

// Periods are in 64ths of a second, so that the arithmetic is exact and thresholds are really met.
RC_GTEST_PROP(AnyTrace, WithUnevenPeriodsHasThePlainFigures, ()) {
  Stretch stretch(draw_between(0, 60));
  SpeedDifferentiator track;
  MetricAccumulator tally;
  Reading last;
  for (Reading& reading : stretch) {
    const double period = draw_between(1, 8) / 64.0;
    last = reading = {last.time + period, draw_speed_after(last.speed, period)};
    tally.add(track.add(reading.time, reading.speed), {reading.time});
  }
  expect_figures_of({stretch}, tally.figures());
}

/// A run in which entities come, go and are placed, with each group's stretches kept whole.
class DrawnRun {
 public:
  void step(Tick tick) {
    seen_.events.clear();
    std::erase_if(seen_.entities, [](const ObservedEntity& /*entity*/) { return one_in(40); });
    if (one_in(8)) {
      seen_.entities.push_back(
          {static_cast<EntityId>(++last_id_), one_in(5) ? Form::character : Form::vehicle,
           draw_among<Name>({"traffic", "police"}), draw_among<Name>({"van", "bus"})});
    }
    for (ObservedEntity& entity : seen_.entities) {
      entity.speed = static_cast<float>(draw_speed_after(entity.speed, 1.0 / 60));
      if (one_in(25)) {
        seen_.events.push_back({event_type::placed, entity.id});
        ++placements_[entity.id];
      }
      if (tick % 3 == 0 && entity.form == Form::vehicle) {
        for (const Name& class_name : {Name{}, entity.class_}) {
          groups[{std::string(entity.kind.view()), std::string(class_name.view())}]
                [{entity.id, placements_[entity.id]}]
                    .push_back({tick / 60.0, entity.speed});
        }
      }
    }
    metrics.observe(tick, seen_);
  }

  Metrics metrics;
  /// By kind and class, then by vehicle and the number of its placements so far.
  std::map<std::pair<std::string, std::string>, std::map<std::pair<EntityId, int>, Stretch>> groups;

 private:
  Observation seen_;
  std::map<EntityId, int> placements_;
  std::uint32_t last_id_ = 0;
};

RC_GTEST_PROP(AnyRun, HasThePlainFiguresForEachKindAndClass, ()) {
  DrawnRun run;
  for (Tick tick = 0, last = draw_between(0, 60); tick <= last; ++tick) {
    run.step(tick);
  }
  const MetricSummary summary = run.metrics.summary();
  RC_ASSERT(summary.groups.size() == run.groups.size());
  for (const MetricGroup& group : summary.groups) {
    std::vector<Stretch> stretches;
    for (const auto& each : run.groups.at({group.kind, group.class_})) {
      stretches.push_back(each.second);
    }
    expect_figures_of(stretches, group.figures);
  }
}

}  // namespace
}  // namespace lockstep
