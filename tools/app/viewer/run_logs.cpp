#include "tools/app/viewer/run_logs.h"

#include <algorithm>

#include "tools/app/viewer/entity_log.h"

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
    return {};
  }
  const auto& [born, speeds] = found->second;
  std::size_t index = (std::max(from, born) - born) / period_;
  SpeedSeries part;
  for (; index < speeds.size() && born + index * period_ <= to; ++index) {
    part.ticks.push_back(born + static_cast<Tick>(index) * period_);
    part.values.push_back(speeds[index]);
  }
  return part;
}

EventMarker marker_of(Tick tick, Event event, bool has_subject, const Observation& observation) {
  if (!has_subject) {
    return {tick, event, std::nullopt};
  }
  const auto seen = std::ranges::find(observation.entities, event.subject, &ObservedEntity::id);
  if (seen != observation.entities.end()) {
    event.kind = event.kind == Name{} ? seen->kind : event.kind;
    event.position = event.position == Vec2{} ? seen->position : event.position;
  }
  return {tick, event, id_text(observation, event.subject)};
}

bool EventLog::count(Tick tick, Name type, Tick length) {
  auto seen = std::ranges::find(counts, type, &EventTypeCount::type);
  if (seen == counts.end()) {
    if (counts.size() == max_event_types) {
      return false;
    }
    seen = counts.insert(seen, {type});
  }
  const bool is_marked =
      ++seen->count <= marks_per_type || tick - seen->marked > length / marks_per_type;
  seen->marked = is_marked ? tick : seen->marked;
  return is_marked;
}

}  // namespace lockstep::viewer
