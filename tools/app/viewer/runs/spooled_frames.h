#pragma once

#include "tools/app/viewer/runs/block_spool.h"
#include "tools/app/viewer/runs/viewed_runs.h"

namespace lockstep::viewer {

/// The frames of a stored run, kept on disk for random access. One thread may add while another
/// reads.
class SpooledFrames {
 public:
  explicit SpooledFrames(Header header);

  /// Adds the current frame, which must have its state. Returns the source's observation.
  const Observation& add(FrameSource& source);

  /// Returns the last frame up to `tick`, or else the first, as the `run` of a pair. There must be
  /// one. A trace's frame for a chart has no observation.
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
