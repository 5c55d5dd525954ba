#include "tools/app/viewer/runs/simulated_side.h"

#include <algorithm>

namespace lockstep::viewer {

Seeker& SimulatedSide::seeker_for(Purpose purpose) {
  constexpr std::chrono::milliseconds chart_patience(30);
  if (purpose == Purpose::chart && !chart_seeker) {
    chart_seeker = std::make_unique<Seeker>(*seeker, chart_patience);
  }
  return purpose == Purpose::chart ? *chart_seeker : *seeker;
}

std::optional<std::vector<Explanation>> SimulatedSide::explain(EntityId entity, Tick tick,
                                                               Purpose purpose) {
  return is_unknown_at(tick) ? std::vector<Explanation>{}
                             : seeker_for(purpose).explain(entity, tick);
}

std::optional<FrameState> SimulatedSide::at(Tick tick, Purpose purpose) {
  Seeker& reader = seeker_for(purpose);
  return as_recorded ? reader.recorded(tick) : reader.rerun(tick);
}

std::optional<Frame> SimulatedSide::hashes_at(Tick tick) const {
  const auto found = seeker->index();
  const LoadedRecording& recording = seeker->recording();
  // While this build reproduces a golden, its whole hashes place a divergence exactly.
  const bool is_reproduced = recording.header.is_compact && found->failure.empty() &&
                             found->from_recording.tick.value_or(tick + 1) > tick;
  const bool is_stored = as_recorded && !is_reproduced;
  const std::vector<TickHashes>& hashes = is_stored ? recording.hashes : found->hashes;
  if (tick >= hashes.size()) {
    return std::nullopt;
  }
  return Frame{tick, {}, hashes[tick], is_stored && recording.header.is_compact};
}

SpeedSeries SimulatedSide::speeds(EntityId entity, Tick from, Tick to) const {
  if (const std::optional<Tick> unknown = seeker->keyframes_only_from(); as_recorded && unknown) {
    if (*unknown == 0) {
      return {};
    }
    to = std::min(to, *unknown - 1);
  }
  return seeker->index()->speeds.between(entity, from, to);
}

}  // namespace lockstep::viewer
