#pragma once

// Turns the samples of a trace into metrics, whatever its format. A trace has no events, so a gap
// or a teleport has to be recognised from the samples around it.

#include <array>
#include <memory>
#include <unordered_map>

#include "replayer/metrics/smoothness.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep {

struct TraceSample {
  long double time = 0.0;  ///< s; a double would round a time since 1970 to 0.2 µs
  double speed = 0.0;      ///< m/s
  std::optional<std::array<double, 3>> position{};  ///< in the file's own unit
  std::optional<std::size_t> edge{};                ///< from `sumo_edge`
  std::uint64_t line = 0;
};

/// Returns a hash of the edge that one of SUMO's lanes is on, or nothing inside a junction.
std::optional<std::size_t> sumo_edge(std::string_view lane);

class TraceMeter {
 public:
  enum class Source : std::uint8_t {
    logger,
    sumo_xml,
    sumo_csv,  ///< a missed step shows only as a longer interval
  };

  TraceMeter(Source source, std::optional<double> max_gap) : source_(source), max_gap_(max_gap) {}

  [[nodiscard]] std::optional<long double> last_time(const std::string& id) const;
  [[nodiscard]] std::size_t vehicle_count() const { return vehicles_.size(); }
  [[nodiscard]] std::size_t group_count() const { return groups_.size(); }

  /// Adds a sample, which must be later than the vehicle's last.
  void add(const std::string& id, std::string_view kind, std::string_view class_name,
           const TraceSample& sample);

  /// Ends the trace of each vehicle that was last seen before `time`.
  void forget_before(long double time);

  /// Returns the metrics, with warnings about the file `name`.
  TraceMetrics finish(const std::string& name);

  /// After `finish`, the median seconds between a vehicle's samples, if any vehicle has two.
  [[nodiscard]] std::optional<double> period() const { return period_; }

 private:
  enum class PositionUnit : std::uint8_t { metres, degrees, other };

  struct Vehicle {
    std::shared_ptr<SpeedDifferentiator> track;
    TraceSample last;
  };

  /// A sample that waits until enough others are known to judge its interval by.
  struct Pending {
    std::shared_ptr<SpeedDifferentiator> track;
    GroupAccumulators groups;
    std::optional<TraceSample> before;
    TraceSample sample;
  };

  struct Breaks {
    std::uint64_t count = 0;
    std::uint64_t first_line = 0;
    double largest = 0.0;  ///< s of a gap, m of a teleport

    void add(double size, std::uint64_t line);
  };

  void calibrate();
  void measure_pending(std::size_t count);
  /// Returns whether the vehicle was observed to drive from one sample to the other.
  bool check_interval(const TraceSample& from, const TraceSample& to);

  Source source_;
  std::optional<double> max_gap_;
  std::unordered_map<std::string, Vehicle> vehicles_;
  std::vector<Pending> pending_;
  MetricGroups groups_;
  std::optional<long double> origin_;  ///< s, the first time in the file
  std::optional<double> period_;       ///< s
  PositionUnit position_unit_ = PositionUnit::metres;
  Breaks gaps_;
  Breaks teleports_;
};

}  // namespace lockstep
