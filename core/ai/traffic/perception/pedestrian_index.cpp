#include "core/ai/traffic/perception/pedestrian_index.h"

#include <algorithm>

namespace lockstep::traffic {
namespace {

/// The most that a box's bounds grow when the box grows by 1 on every side.
constexpr float diagonal = 1.42F;

}  // namespace

PedestrianIndex::PedestrianIndex(const Sim& sim, const YieldTuning& tuning,
                                 const DesignVehicle& widest)
    : sim_(sim),
      tuning_(tuning),
      half_width_(0.5F * widest.width),
      nose_(0.5F * (widest.length + widest.wheelbase)),
      nearby_(sim.world().tracks) {}

[[gnu::noinline]] void PedestrianIndex::rebuild() {
  people_.clear();
  nearby_.clear();
  grid_.resize(sim_.on_foot_indices().size());
  for (const std::uint32_t index : sim_.on_foot_indices()) {
    const Character& body = sim_.state().characters[index];
    const Vec2 from = body.foot->position;
    const Box way = box_along(from, from + body.foot->velocity * tuning_.foresight, 0.0F)
                        .grown(half_width_ + (sim_.disc_of(body).radius + tuning_.margin));
    grid_.move(static_cast<std::uint32_t>(people_.size()), bounds_of(way), body.foot->velocity);
    people_.push_back({&body, way, bounds_of(way).grown(nose_)});
  }
  grid_.refresh();
}

[[gnu::noinline]] void PedestrianIndex::index_track(TrackId id) {
  const Track& track = sim_.world().tracks[id];
  // On a curve the nose swings out past the line that the rear axle follows.
  const float swing = min(0.5F * square(nose_) / track.tightest, nose_);
  const Bounds area = track.bounds.grown(diagonal * swing + rounding_margin);
  const Vec2 size = area.high - area.low;
  found_.clear();
  if (size.x * size.z > square(MovingGrid::cell_size) * static_cast<float>(people_.size())) {
    // There are fewer people than cells to search.
    for (std::uint32_t person = 0; person < people_.size(); ++person) {
      if (overlap(people_[person].reach, track.bounds)) {
        found_.push_back(person);
      }
    }
  } else {
    grid_.query(area, [&](std::uint32_t person) { found_.push_back(person); });
    if (found_.size() > 1) {
      std::sort(found_.begin(), found_.end());
    }
  }
  nearby_.add(id, {});
  for (const std::uint32_t person : found_) {
    if (const Interval along = stretch_near(people_[person], id, swing); !along.empty()) {
      nearby_.add(id, {people_[person].body, along});
    }
  }
}

Interval PedestrianIndex::stretch_near(const Person& person, TrackId id, float swing) const {
  const Tracks& tracks = sim_.world().tracks;
  const Box swept = person.way.grown(swing);
  const Bounds swept_bounds = bounds_of(swept).grown(rounding_margin);
  Interval along;
  for_each_segment(tracks, id, [&](const TrackSegment& segment, const Bounds& bounds) {
    if (!overlap(bounds, swept_bounds) || !overlap(bounds, person.reach)) {
      return;
    }
    const Interval part = segment.inside(swept);
    if (!part.empty() &&
        std::abs(tracks[id].height_at(part.from) - person.body->foot->y) < headroom) {
      along.include(part);
    }
  });
  return along;
}

}  // namespace lockstep::traffic
