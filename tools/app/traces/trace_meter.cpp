#include "tools/app/traces/trace_meter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lockstep {
namespace {

constexpr std::size_t meter_window = 4096;  ///< samples that a median is taken over
constexpr double gap_periods = 10.0;
constexpr double min_gap = 5.0;          ///< s
constexpr double coarse_period = 10.0;   ///< s
constexpr double max_tyre_accel = 10.0;  ///< m/s²
constexpr double position_slack = 5.0;   ///< m; SUMO changes lane within one step
constexpr double metres_per_degree = 111'320.0;

double lower_median(std::vector<double>& values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Returns the distance between two samples, or 0 if one has no position. With `degrees`, x and y
/// are longitude and latitude, and the result is in metres.
double distance_moved(const TraceSample& from, const TraceSample& to, bool degrees) {
  if (!from.position || !to.position) {
    return 0.0;
  }
  const auto& [x, y, z] = *to.position;
  const double east = x - (*from.position)[0];
  const double north = y - (*from.position)[1];
  return degrees
             ? metres_per_degree * std::hypot(east * std::cos(y * std::numbers::pi / 180), north)
             : std::hypot(east, north, z - (*from.position)[2]);
}

/// Returns the metres that a vehicle can cover between two speeds. It may have been faster in
/// between, and a crash may have stopped it at the last moment.
double max_distance(double from_speed, double to_speed, double seconds) {
  const double speed = std::max(from_speed, (from_speed + to_speed) / 2);
  return speed * seconds + max_tyre_accel * seconds * seconds / 4 + position_slack;
}

/// SUMO teleports a jammed vehicle to the next edge, at full speed. With steps of a second, that
/// may be no further than it could have driven.
bool skips_a_junction(const TraceSample& from, const TraceSample& to, double seconds) {
  constexpr double jammed_speed = 0.1;  // m/s
  constexpr double max_start = 3.0;     // m/s²; SUMO's cars reach 2.6
  return to.edge && from.edge != to.edge && from.speed < jammed_speed &&
         to.speed > max_start * seconds;
}

}  // namespace

std::optional<std::size_t> sumo_edge(std::string_view lane) {
  if (lane.empty() || lane.starts_with(':')) {
    return std::nullopt;
  }
  return std::hash<std::string_view>{}(lane.substr(0, lane.rfind('_')));
}

std::optional<long double> TraceMeter::last_time(const std::string& id) const {
  const auto found = vehicles_.find(id);
  return found == vehicles_.end() ? std::nullopt : std::optional(found->second.last.time);
}

void TraceMeter::add(const std::string& id, std::string_view kind, std::string_view class_name,
                     const TraceSample& sample) {
  origin_ = origin_.value_or(sample.time);
  Vehicle& vehicle = vehicles_[id];
  const auto before = vehicle.track ? std::optional(vehicle.last) : std::nullopt;
  vehicle = {before ? vehicle.track : std::make_shared<SpeedDifferentiator>(), sample};
  if (source_ != Source::logger) {
    // SUMO gives a vehicle with parameters of its own the type "TYPE@ID".
    class_name = class_name.substr(0, class_name.find('@'));
  }
  pending_.push_back({vehicle.track, groups_.of(kind, class_name), before, sample});
  if (pending_.size() == meter_window) {
    measure_pending(meter_window / 2);  // half stay, so that the last window is not a short one
  }
}

void TraceMeter::forget_before(long double time) {
  std::erase_if(vehicles_, [&](const auto& entry) { return entry.second.last.time < time; });
}

/// Finds the period and the unit of the positions. A window with no evidence keeps the last ones.
void TraceMeter::calibrate() {
  std::vector<double> periods;
  std::vector<double> scales;  // units of position per metre driven
  for (const Pending& each : pending_) {
    if (each.before) {
      periods.push_back(static_cast<double>(each.sample.time - each.before->time));
      const double speed = std::max(std::abs(each.before->speed), std::abs(each.sample.speed));
      const double moved = distance_moved(*each.before, each.sample, false);
      if (speed > 0.0 && moved > 0.0) {
        scales.push_back(moved / (speed * periods.back()));
      }
    }
  }
  if (!periods.empty()) {
    period_ = lower_median(periods);
  }
  if (!scales.empty()) {
    const double scale = lower_median(scales);
    // Among only a few intervals, the median may itself be a teleport.
    position_unit_ = scale < 20 / metres_per_degree       ? PositionUnit::degrees
                     : scale > 1.25 && scales.size() >= 5 ? PositionUnit::other
                                                          : PositionUnit::metres;
  }
}

void TraceMeter::measure_pending(std::size_t count) {
  calibrate();
  const auto end = pending_.begin() + static_cast<std::ptrdiff_t>(count);
  for (auto each = pending_.begin(); each != end; ++each) {
    const TraceSample& sample = each->sample;
    if (each->before && !check_interval(*each->before, sample)) {
      each->track->interrupt();
    }
    SampleLocation location{.time = static_cast<double>(sample.time), .line = sample.line};
    // Only SUMO's x and y are known to be the ground plane.
    if (sample.position && source_ != Source::logger && position_unit_ != PositionUnit::degrees) {
      location.position = {static_cast<float>((*sample.position)[0]),
                           static_cast<float>((*sample.position)[1])};
    }
    const auto elapsed = static_cast<double>(sample.time - origin_.value_or(0.0));
    each->groups.add(each->track->add(elapsed, sample.speed), location);
  }
  pending_.erase(pending_.begin(), end);
}

bool TraceMeter::check_interval(const TraceSample& from, const TraceSample& to) {
  const auto seconds = static_cast<double>(to.time - from.time);
  const double usual = period_.value_or(seconds);
  if (seconds > max_gap_.value_or(std::max(gap_periods * usual, min_gap)) + 1e-6) {
    gaps_.add(seconds, to.line);
    return false;
  }
  if (source_ == Source::sumo_csv && seconds > 1.5 * usual) {
    return false;
  }
  const double metres = distance_moved(from, to, position_unit_ == PositionUnit::degrees);
  const bool is_too_far = position_unit_ != PositionUnit::other &&
                          metres > max_distance(std::abs(from.speed), std::abs(to.speed), seconds);
  // A logger's positions may lag or be in another unit, so they overrule only impossible speeds.
  const bool is_credible = source_ == Source::logger &&
                           std::abs(to.speed - from.speed) <= max_tyre_accel * seconds + 1e-6;
  if ((is_too_far && !is_credible) || skips_a_junction(from, to, seconds)) {
    teleports_.add(metres, to.line);
    return false;
  }
  return true;
}

void TraceMeter::Breaks::add(double size, std::uint64_t line) {
  first_line = count++ == 0 ? line : first_line;
  largest = std::max(largest, size);
}

TraceMetrics TraceMeter::finish(const std::string& name) {
  measure_pending(pending_.size());
  TraceMetrics result{summary_of_speeds(groups_.groups()),
                      {.gaps = gaps_.count, .teleports = teleports_.count}};
  if (gaps_.count > 0) {
    result.warnings.push_back(fmt::format(
        "{}:{}: a gap in the samples ({} in all, the longest {:g} s); no acceleration or wait is "
        "measured across one, unless --max-gap allows it",
        name, gaps_.first_line, gaps_.count, gaps_.largest));
  }
  if (teleports_.count > 0) {
    result.warnings.push_back(
        fmt::format("{}:{}: a vehicle is teleported ({} in all, the longest {:.0f} m); no "
                    "acceleration or wait is measured across one",
                    name, teleports_.first_line, teleports_.count, teleports_.largest));
  }
  if (period_ && *period_ >= coarse_period) {
    result.warnings.push_back(fmt::format(
        "{}: samples are {:g} s apart, which hides most acceleration; is the time's unit right?",
        name, *period_));
  }
  if (position_unit_ == PositionUnit::degrees) {
    result.notes.push_back(name + ": x and y are in degrees, so no positions are reported");
  }
  return result;
}

}  // namespace lockstep
