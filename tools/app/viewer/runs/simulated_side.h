#pragma once

#include "tools/app/viewer/runs/viewed_runs.h"
#include "tools/app/viewer/seeker.h"

namespace lockstep::viewer {

/// The run or the ghost of a game's own recording.
struct SimulatedSide {
  Seeker* seeker = nullptr;
  bool as_recorded = false;  ///< or else as its build runs the inputs
  std::string label{};
  std::unique_ptr<Seeker> chart_seeker{};  ///< started for the first chart of a field

  std::optional<FrameState> at(Tick tick, Purpose purpose);
  std::optional<std::vector<Explanation>> explain(EntityId entity, Tick tick, Purpose purpose);
  [[nodiscard]] std::optional<Frame> hashes_at(Tick tick) const;
  [[nodiscard]] SpeedSeries speeds(EntityId entity, Tick from, Tick to) const;

  /// Returns whether the tick, as it was recorded, is not what this build makes of it.
  [[nodiscard]] bool is_unknown_at(Tick tick) const {
    return as_recorded && seeker->keyframes_only_from().value_or(tick + 1) <= tick;
  }

  Seeker& seeker_for(Purpose purpose);
};

}  // namespace lockstep::viewer
