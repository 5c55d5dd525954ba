#include "replayer/playback/recover.h"

#include "recorder/writer.h"
#include "replayer/metrics/metrics.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/playback/scenario.h"
#include "replayer/traces/record_trace.h"

namespace lockstep {

namespace {

ReplayResult recover_trace(const std::filesystem::path& path, OutputFile& file) {
  TraceSource trace(path, path, {.measures_entities = true});
  record_trace(trace, trace.header(), file);
  return {.ending = trace.read_to_end(), .rate = trace.header().rate};
}

/// A ring holds every observation, so its metrics need no replay.
ReplayResult recover_ring(const Game& game, const std::filesystem::path& path, OutputFile& file,
                          const Observer& observer) {
  Reader reader(path);
  Writer writer(file, reader.header(), FlushPolicy::live);
  Metrics metrics = ring_metrics(reader.header(), game);
  RecordedSource ring(reader.header(), [&] {
    const TickRecord* record = reader.next();
    if (record != nullptr) {
      writer.append(*record);
    }
    return record;
  });
  while (ring.advance()) {
    observer(ring);
    metrics.observe(ring.frame().tick, ring.observation());
  }
  writer.finish(summary_document(metrics.summary()));
  return {.ending = reader.read_to_end(), .rate = reader.header().rate};
}

}  // namespace

ReplayResult recover(const Game& game, const std::filesystem::path& path, OutputFile& file,
                     const Observer& observer) {
  if (is_trace(path)) {
    return recover_trace(path, file);
  }
  if (is_saved_ring(path)) {
    return recover_ring(game, path, file, observer);
  }
  Playback playback(game, path);
  Metrics metrics(game, scenario_from_recording(path, game).metrics);
  ReplayResult result = playback.play({[&](FrameSource& source) {
    observer(source);
    metrics.observe(source.frame().tick, source.observation());
  }});
  const Run& run = playback.run();
  const bool identical = result.verdict == Verdict::identical;

  Reader reader(path);
  Writer writer(file, reader.header());
  // No further than the replay went: the file may still be growing.
  for (const TickRecord* record = reader.next();
       record != nullptr && record->tick <= result.ending.last_tick; record = reader.next()) {
    writer.append(*record);
  }
  TickRecord* last = writer.unwritten_tick();
  if (last != nullptr && identical && layout_of(run.simulation()) == reader.header().sections) {
    last->keyframe = take_keyframe(run.simulation(), run.observation());
  }
  writer.finish(identical ? summary_document(metrics.summary()) : result.ending.summary,
                result.ending.failure);
  return result;
}

}  // namespace lockstep
