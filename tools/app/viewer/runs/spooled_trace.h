#pragma once

#include "tools/app/viewer/runs/block_spool.h"
#include "tools/app/viewer/runs/viewed_runs.h"

namespace lockstep::viewer {

/// The frames of a trace, kept on disk for random access. One thread may add while another reads.
class SpooledTrace {
 public:
  explicit SpooledTrace(Header header) : header_(std::move(header)) {}

  void add(Tick tick, ByteView state, const Observation& observation);

  /// Returns the last frame up to `tick`, or else the first, as the `run` of a pair. There must be
  /// one. A chart's frame has no observation.
  [[nodiscard]] FramePair at(Tick tick, Purpose purpose) const;

  /// If the entity has no speed in these ticks, its speed is measured from its positions.
  [[nodiscard]] SpeedSeries speeds(EntityId entity, Tick from, Tick to) const;

 private:
  Header header_;
  BlockSpool states_;
  BlockSpool observations_;
  BlockSpool motions_;  ///< a small part of each observation, for the speed chart
  Bytes scratch_;
};

}  // namespace lockstep::viewer
