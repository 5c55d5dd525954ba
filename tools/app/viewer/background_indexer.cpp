#include "tools/app/viewer/background_indexer.h"

#include <algorithm>

#include "replayer/frames/runner_source.h"

namespace lockstep::viewer {

BackgroundIndexer::BackgroundIndexer(const LoadedRecording& recording, StartRunner start)
    : recording_(recording),
      index_{.snapshots = SnapshotLog(recording.header.rate),
             .speeds = SpeedLog(recording.header.rate)},
      thread_([this, start = std::move(start)] {
        try {
          run(*start());
        } catch (const std::exception& error) {
          mutable_index()->failure = error.what();
        }
        mutable_index()->done = true;
      }) {}

BackgroundIndexer::~BackgroundIndexer() {
  stopped_ = true;
  thread_.join();
}

void BackgroundIndexer::run(Runner& runner) {
  RunnerSource source(runner, {recording_.ending.last_tick, recording_.inputs_after(0), true});
  try {
    while (!stopped_ && source.advance()) {
      add_to_index(source);
      pause().unlock();
    }
  } catch (const RunFailure& failure) {
    throw Error(failure.cause);
  }
}

void BackgroundIndexer::add_to_index(FrameSource& source) {
  const Tick tick = source.frame().tick;
  const TickHashes& hashes = source.frame().hashes;
  Keyframe state = source.state().value();
  const Observation observation = observation_in(state, source.header());
  const Locked<RunIndex> index = mutable_index();
  index->hashes.push_back(hashes);
  index->from_recording.compare(tick, recording_.hashes[tick], recording_.as_stored(hashes));
  index->snapshots.add(tick, std::move(state));
  index->speeds.add(tick, observation);
  index->entities.add(tick, observation);
  std::vector<Event> events = observation.events;
  const std::vector<MarkedTick>& marks = recording_.ending.marks;
  if (const auto mark = std::ranges::lower_bound(marks, tick, {}, &MarkedTick::tick);
      mark != marks.end() && mark->tick == tick) {
    events.push_back({.type = "mark", .subject = mark->subject});
  }
  for (const Event& event : events) {
    if (index->events.count(tick, event.type, recording_.ending.last_tick)) {
      const bool has_subject = event.subject != EntityId::none;
      index->events.marks.push_back(marker_of(tick, event, has_subject, observation));
    }
  }
}

}  // namespace lockstep::viewer
