#include "tools/app/viewer/runs/spooled_frames.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/contract/byte_cursor.h"
#include "core/contract/observation_bytes.h"

namespace lockstep::viewer {
namespace {

constexpr double speed_period = 0.05;  ///< s
constexpr Tick max_speed_samples = 1000;

struct Motion {
  EntityId id;
  float speed;
  float x;
  float y;
  float z;
};

std::optional<Motion> motion_of(EntityId entity, ByteView motions) {
  for (ByteCursor rest(motions); rest.left() > 0;) {
    if (const auto motion = rest.number<Motion>(); motion.id == entity) {
      return motion;
    }
  }
  return std::nullopt;
}

/// Each section follows its size.
Bytes joined_sections(const Keyframe& keyframe) {
  Bytes bytes;
  for (const Bytes& section : keyframe.sections) {
    const auto size = std::bit_cast<std::array<std::uint8_t, sizeof(std::size_t)>>(section.size());
    bytes.insert(bytes.end(), size.begin(), size.end());
    bytes.insert(bytes.end(), section.begin(), section.end());
  }
  return bytes;
}

std::vector<Bytes> split_sections(ByteView bytes) {
  std::vector<Bytes> sections;
  for (ByteCursor rest(bytes); rest.left() > 0;) {
    const ByteView section = rest.take(rest.number<std::size_t>());
    sections.emplace_back(section.begin(), section.end());
  }
  return sections;
}

}  // namespace

SpooledFrames::SpooledFrames(Header header) : header_(std::move(header)) {
  header_.observation_type = type_of<Observation>();  // as `add` packs it
}

const Observation& SpooledFrames::add(FrameSource& source) {
  const Tick tick = source.frame().tick;
  const Observation& observation = source.observation();
  std::vector<Motion> motions;
  motions.reserve(observation.entities.size());
  for (const ObservedEntity& seen : observation.entities) {
    motions.push_back({seen.id, seen.speed, seen.position.x, seen.y, seen.position.z});
  }
  motions_.append(tick, {reinterpret_cast<const std::uint8_t*>(motions.data()),
                         motions.size() * sizeof(Motion)});
  observations_.append(tick, pack_observation(scratch_, observation).bytes);
  // Last, so that the others have every tick that it has.
  if (header_.is_trace) {
    states_.append(tick, source.dynamic_state());
  } else {
    states_.append(tick, joined_sections(source.state().value()));
  }
  return observation;
}

FramePair SpooledFrames::at(Tick tick, Purpose purpose) const {
  BlockSpool::Entry state = states_.at(tick);
  FramePair frames{{state.tick, &header_, {}}, std::nullopt, state.previous, state.next};
  std::vector<Bytes>& sections = frames.run.frame.sections;
  if (header_.is_trace) {
    sections.push_back(std::move(state.bytes));
  } else {
    sections = split_sections(state.bytes);
  }
  if (purpose == Purpose::picture || !header_.is_trace) {
    frames.run.frame.observation = observations_.at(state.tick).bytes;
  }
  return frames;
}

SpeedSeries SpooledFrames::speeds(EntityId entity, Tick from, Tick to) const {
  const std::uint64_t period =
      std::max(header_.rate.period(speed_period), (to - from) / max_speed_samples);
  SpeedSeries given;
  SpeedSeries measured{.is_measured = true};
  std::optional<Motion> before;
  // The samples lie on a fixed grid, so that they do not change as the playhead moves.
  for (std::uint64_t tick = from / period * period; tick < to + period; tick += period) {
    const BlockSpool::Entry entry =
        motions_.at(static_cast<Tick>(std::min<std::uint64_t>(tick, to)));
    if (!given.ticks.empty() && given.ticks.back() == entry.tick) {
      continue;
    }
    const std::optional<Motion> now = motion_of(entity, entry.bytes);
    if (now && before) {
      const float moved = std::hypot(now->x - before->x, now->y - before->y, now->z - before->z);
      measured.ticks.push_back(entry.tick);
      measured.values.push_back(
          moved / static_cast<float>(header_.rate.to_seconds(entry.tick - given.ticks.back())));
    }
    if (now) {
      given.ticks.push_back(entry.tick);
      given.values.push_back(now->speed);
      given.trail.push_back({now->x, now->z});
    }
    before = now;
  }
  measured.trail = given.trail;
  return std::ranges::any_of(given.values, [](float speed) { return speed != 0.0F; }) ? given
                                                                                      : measured;
}

}  // namespace lockstep::viewer
