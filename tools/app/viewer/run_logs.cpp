#include "tools/app/viewer/run_logs.h"

#include <algorithm>

namespace lockstep::viewer {
namespace {

constexpr std::size_t max_snapshot_bytes = 128'000'000;
constexpr std::size_t max_speeds = 16'000'000;
constexpr std::size_t max_event_types = 64;
/// This many events of a type are all marked. After that at most as many again are, evenly spaced.
constexpr Tick marks_per_type = 1000;

std::size_t size_of(const Keyframe& frame) {
  std::size_t bytes = frame.observation.size();
  for (const Bytes& section : frame.sections) {
    bytes += section.size();
  }
  return bytes;
}

}  // namespace

void SnapshotLog::add(Tick tick, Keyframe frame) {
  if (tick % period_ != 0) {
    return;
  }
  bytes_ += size_of(frame);
  frames_.emplace(tick, std::move(frame));
  if (bytes_ > max_snapshot_bytes && frames_.size() > 2) {
    period_ *= 2;
    std::erase_if(frames_, [this](const auto& kept) {
      const bool goes = kept.first % period_ != 0;
      bytes_ -= goes ? size_of(kept.second) : 0;
      return goes;
    });
  }
}

void SpeedLog::add(Tick tick, const Observation& observation) {
  if (tick % period_ != 0) {
    return;
  }
  for (const ObservedEntity& entity : observation.entities) {
    EntityLifetime& life = lives_.try_emplace(entity.id, EntityLifetime{tick}).first->second;
    // An entity that was not observed for a while, such as in a vehicle, is logged as stationary.
    const std::size_t size = (tick - life.first) / period_ + 1;
    samples_ += size - life.speeds.size();
    life.speeds.resize(size);
    life.speeds.back() = entity.speed;
  }
  if (samples_ > max_speeds) {
    thin();
  }
}

void SpeedLog::thin() {
  samples_ = 0;
  for (auto& [id, life] : lives_) {
    const Tick skipped = life.first / period_ % 2;
    std::vector<float> kept;
    for (std::size_t index = skipped; index < life.speeds.size(); index += 2) {
      kept.push_back(life.speeds[index]);
    }
    samples_ += kept.size();
    life = {life.first + skipped * period_, std::move(kept)};
  }
  period_ *= 2;
}

SpeedSeries SpeedLog::between(EntityId entity, Tick from, Tick to) const {
  const auto found = lives_.find(entity);
  if (found == lives_.end()) {
    return {from, period_};
  }
  const auto& [born, speeds] = found->second;
  std::size_t index = (std::max(from, born) - born) / period_;
  SpeedSeries part{born + static_cast<Tick>(index) * period_, period_};
  for (; index < speeds.size() && born + index * period_ <= to; ++index) {
    part.values.push_back(speeds[index]);
  }
  return part;
}

void EventLog::add(Tick tick, const Observation& observation, Tick last_tick) {
  for (const Event& event : observation.events) {
    auto seen = std::ranges::find(counts, event.type, &EventTypeCount::type);
    if (seen == counts.end()) {
      if (counts.size() == max_event_types) {
        continue;
      }
      seen = counts.insert(seen, {event.type});
    }
    if (++seen->count <= marks_per_type || tick - seen->marked > last_tick / marks_per_type) {
      seen->marked = tick;
      marks.push_back({tick, event});
    }
  }
}

}  // namespace lockstep::viewer
