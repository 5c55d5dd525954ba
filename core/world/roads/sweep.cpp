#include "core/world/roads/sweep.h"

#include <algorithm>

#include "core/base/disc.h"
#include "core/base/pure_pursuit.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float sweep_step = 0.5F;            // m
constexpr float swing_between_poses = 0.35F;  // m of the nose
constexpr float max_deviation = 0.55F;        // of the lookahead

/// The line that is driven: a lane, or a turn with the ends of its two lanes.
struct SweepPath {
  Polyline line;
  float start = 0.0F;  ///< m along the line at which the track itself begins
  Interval kept;       ///< a pose counts once its front is past `from`, until its rear is past `to`
  Interval paved;      ///< and while its front is between these: the lanes end there
  const Track* before = nullptr;
  const Track* after = nullptr;
};

SweepPath sweep_path_of(const Tracks& tracks, const Track& track, float margin,
                        float most_setback) {
  if (!track.is_turn) {
    return {track.line, 0.0F, {0.0F, track.length()}, {0.0F, track.length()}};
  }
  const Track& in = tracks[track.from];
  const Track& out = tracks[track.next[0]];
  std::vector<Vec2> points;
  points.reserve(track.line.corners().size() + 8);
  in.line.append_between(in.length() - margin, in.length(), points);
  float start = 0.0F;
  for (std::size_t index = 1; index < points.size(); ++index) {
    start += distance(points[index - 1], points[index]);
  }
  track.line.append_between(0.0F, track.length(), points);
  out.line.append_between(0.0F, margin, points);
  return {Polyline(points),
          start,
          {-most_setback, track.length() + most_setback},
          {-in.length(), track.length() + out.length()},
          &in,
          &out};
}

float height_on(const SweepPath& path, const Track& track, float along) {
  if (path.before != nullptr && along < 0.0F) {
    return path.before->height_at(path.before->length() + along);
  }
  if (path.after != nullptr && along > track.length()) {
    return path.after->height_at(along - track.length());
  }
  return track.height_at(along);
}

/// `Polyline::at` for a caller that moves along the line in small steps, without a search.
class LineCursor {
 public:
  explicit LineCursor(const Polyline& line)
      : corner_(line.corners().data()), last_(corner_ + line.corners().size() - 2) {}

  /// It never goes back to an earlier segment.
  LinePoint at(float along) {
    while (corner_ != last_ && corner_[1].along <= along) {
      ++corner_;
    }
    return {corner_->at + corner_->direction * (along - corner_->along), corner_->direction, along};
  }

  /// Returns the distance along the line at which the last point's segment ends.
  [[nodiscard]] float segment_end() const {
    return corner_ != last_ ? corner_[1].along : float_max;
  }

 private:
  const LinePoint* corner_;
  const LinePoint* last_;
};

/// A design vehicle that follows a line by pure pursuit.
class SweepDriver {
 public:
  SweepDriver(const SweepPath& path, const DesignVehicle& vehicle, float first)
      : along(first),
        start_(path.start),
        lookahead_(vehicle.lookahead),
        sharpest_(1.0F / vehicle.tightest),
        under_(path.line),
        ahead_(path.line),
        foot_(under_.at(start_ + first)) {
    axle = foot_.at;
    forward = foot_.direction;
  }

  /// Drives one step, or as many as fit in `most` metres while it has only to go straight on.
  /// Returns false if it has left the line.
  bool drive(float most) {
    const Vec2 target = ahead_.at(start_ + along + lookahead_).at;
    const float straight = min(under_.segment_end() - (start_ + along + lookahead_), most);
    if (straight >= 2.0F * sweep_step && is_settled()) {
      along += sweep_step * static_cast<float>(static_cast<int>(straight / sweep_step));
      foot_ = under_.at(start_ + along);
      axle = foot_.at;
      forward = foot_.direction;
      return true;
    }
    const float turn =
        sweep_step * clamp(pursuit_curvature(axle, forward, target), -sharpest_, sharpest_);
    axle += (forward + right_of(forward) * (0.5F * turn)) * sweep_step;
    forward += right_of(forward) * turn;
    // It is nearly a unit vector, so one step of Newton's method normalises it.
    forward = forward * (1.5F - 0.5F * length_squared(forward));
    foot_ = under_.at(start_ + along + sweep_step);
    along += sweep_step + dot(axle - foot_.at, foot_.direction);
    return within(axle, foot_.at, max_deviation * lookahead_);
  }

  float along;  ///< m along the track, of the rear axle
  Vec2 axle;
  Vec2 forward;

 private:
  [[nodiscard]] bool is_settled() const {
    constexpr float close = 0.01F;  // m, at the axle and at its target
    return std::abs(cross(foot_.direction, axle - foot_.at)) < close &&
           std::abs(cross(foot_.direction, forward)) * lookahead_ < close &&
           dot(foot_.direction, forward) > 0.0F;
  }

  float start_;
  float lookahead_;
  float sharpest_;  ///< 1/m
  LineCursor under_;
  LineCursor ahead_;
  LinePoint foot_;
};

}  // namespace

Sweep sweep_along(const Tracks& tracks, TrackId id, VehicleSize size, const RoadTuning& tuning) {
  const Track& track = tracks[id];
  const DesignVehicle& vehicle = design_vehicle(size, tuning);
  const SweepPath path = sweep_path_of(tracks, track, tuning.most_setback + 2.0F * vehicle.length,
                                       tuning.most_setback);
  const float nose = 0.5F * (vehicle.length + vehicle.wheelbase);
  const float tail = vehicle.length - nose;
  // However short the next lane is, the nose swings until the rear axle is out of the turn.
  const float swung = track.is_turn ? track.length() + 0.5F * vehicle.wheelbase : 0.0F;
  const float last = min(path.kept.to + tail, max(path.paved.to - nose, swung));

  const float spacing = max_pose_spacing * vehicle.length;

  Sweep sweep{id, size};
  SweepDriver driver(path, vehicle, max(path.kept.from, path.paved.from) - nose);
  const auto& along = driver.along;
  const int max_steps = 8 + 2 * static_cast<int>((last - along) / sweep_step);
  constexpr std::size_t swinging_poses = 16;
  sweep.poses.reserve(2 + static_cast<std::size_t>(max(last - along, 0.0F) / spacing) +
                      (track.bends.empty() ? 0 : swinging_poses));
  float next_pose = along;
  Vec2 kept_forward;
  for (int steps = 0; steps <= max_steps; ++steps) {
    const bool done = along >= last - sweep_tolerance;
    if (done || along >= next_pose ||
        nose * std::abs(cross(kept_forward, driver.forward)) > swing_between_poses) {
      const Box body = Box{driver.axle + driver.forward * (0.5F * vehicle.wheelbase),
                           driver.forward, 0.5F * vehicle.length, 0.5F * vehicle.width}
                           .grown(tuning.clearance);
      const Bounds bounds = bounds_of(body);
      sweep.poses.push_back({body,
                             bounds,
                             height_on(path, track, along + 0.5F * vehicle.wheelbase),
                             {along - tail, along + nose}});
      sweep.bounds.include(bounds);
      next_pose = along + spacing;
      kept_forward = driver.forward;
    }
    if (done) {
      sweep.poses.shrink_to_fit();  // a large level has a million
      return sweep;
    }
    if (!driver.drive(min(next_pose, last - sweep_tolerance) + sweep_step - along)) {
      break;
    }
  }
  sweep.followed = false;
  return sweep;
}

void shift(Sweep& sweep, Vec2 by) {
  for (SweptPose& pose : sweep.poses) {
    pose.body.centre += by;
    pose.bounds = {pose.bounds.low + by, pose.bounds.high + by};
  }
  sweep.bounds = {sweep.bounds.low + by, sweep.bounds.high + by};
}

std::vector<PoseGroup> group_poses(const Sweep& sweep) {
  constexpr std::size_t group_size = 64;
  constexpr float rounding = 0.05F;  // m, at the edge of the largest level
  if (sweep.poses.size() <= group_size) {
    const Vec2 half = (sweep.bounds.high - sweep.bounds.low) * 0.5F;
    return {
        {sweep.poses, Box{sweep.bounds.low + half, {0.0F, 1.0F}, half.z, half.x}.grown(rounding)}};
  }
  std::vector<PoseGroup> groups;
  for (std::span<const SweptPose> rest = sweep.poses; !rest.empty();) {
    const std::span<const SweptPose> poses = rest.first(std::min(rest.size(), group_size));
    rest = rest.subspan(poses.size());
    Box box = box_along(poses.front().body.centre, poses.back().body.centre, 0.0F);
    for (const SweptPose& pose : poses) {
      const Vec2 local = to_local(box, pose.body.centre);
      box.half_length =
          max(box.half_length, std::abs(local.z) + pose.body.extent_along(box.forward));
      box.half_width =
          max(box.half_width, std::abs(local.x) + pose.body.extent_along(right_of(box.forward)));
    }
    groups.push_back({poses, box.grown(rounding)});
  }
  return groups;
}

}  // namespace lockstep
