#include "replayer/playback/recover.h"

#include "recorder/writer.h"
#include "replayer/metrics/metrics.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/playback/scenario.h"
#include "replayer/traces/record_trace.h"

namespace lockstep {

namespace {

ReplayResult recover_trace(const std::filesystem::path& path, OutputFile& file) {
  TraceSource trace(path, path, {.measures_entities = true});
  record_trace(trace, trace.header(), file);
  return {.ending = trace.read_to_end(), .rate = trace.header().rate};
}

}  // namespace

ReplayResult recover(const Game& game, const std::filesystem::path& path, OutputFile& file,
                     const Observer& observer) {
  if (is_trace(path)) {
    return recover_trace(path, file);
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
