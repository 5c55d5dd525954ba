#include "replayer/playback/parallel_playback.h"

#include <atomic>
#include <mutex>

#include "replayer/compare/divergence_tracker.h"
#include "replayer/process/parallel.h"

namespace lockstep {
namespace {

/// A span is held in memory. The keyframes that we write are a minute apart at most.
constexpr double max_span_seconds = 600;

/// Hands the spans of one recording to several threads, in order.
class SpanQueue {
 public:
  explicit SpanQueue(Reader& reader) : reader_(reader), start_(*reader.next()) {}

  /// Reads the ticks from one keyframe to the next, both included. Returns false at the end.
  bool pop(std::vector<TickRecord>& span) {
    const std::scoped_lock lock(mutex_);
    span.clear();
    if (!start_ || given_up_) {
      return false;
    }
    span.push_back(*std::exchange(start_, std::nullopt));
    while (const TickRecord* record = reader_.next()) {
      span.push_back(*record);
      if (record->keyframe) {
        start_ = *record;
        break;
      }
      if (span.size() > reader_.header().rate.period(max_span_seconds)) {
        give_up();
        return false;
      }
    }
    return span.size() > 1 || span.front().tick == 0;
  }

  void give_up() { given_up_ = true; }
  [[nodiscard]] bool has_given_up() const { return given_up_; }

 private:
  std::mutex mutex_;
  Reader& reader_;
  std::optional<TickRecord> start_;
  std::atomic<bool> given_up_ = false;
};

void verify_queued_spans(SpanQueue& queue, const Header& header, const Game& game,
                         const RunSpec& spec, const std::function<void()>& on_tick) {
  std::vector<TickRecord> span;
  if (!queue.pop(span)) {
    return;  // there are more jobs than spans
  }
  std::size_t next = 0;
  RecordedSource recorded(header, [&] { return next < span.size() ? &span[next++] : nullptr; });
  RunSource rerun(game, spec, inputs_of(recorded));
  DivergenceTracker tracker(recorded, rerun, LayoutChanges::in_use);
  for (bool has_span = true; has_span; has_span = queue.pop(span)) {
    const Tick first = span.front().tick;
    // A span that follows this thread's last one starts with the frame that ended that one.
    next = first > 0 && rerun.run().tick() == first ? 1 : 0;
    if (rerun.run().tick() != first) {
      rerun.restore(snapshot_in(*span.front().keyframe, header), first);
    }
    while (tracker.advance()) {
      if (tracker.divergence() || queue.has_given_up()) {
        return queue.give_up();
      }
      if (rerun.frame().tick != first) {
        on_tick();
      }
    }
  }
}

}  // namespace

std::optional<ReplayResult> verify_in_parallel(const Game& game, const std::filesystem::path& path,
                                               const TuningOverrides& overrides, std::size_t jobs,
                                               const std::function<void()>& on_tick) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    return std::nullopt;  // a pipe could not be read again
  }
  Reader reader(path);
  const Header& header = reader.header();
  if (header.is_compact || header.is_ring) {
    return std::nullopt;  // a golden has no keyframes to start from, and a ring is short
  }
  SpanQueue queue(reader);
  for_each_index(jobs, jobs, [&](std::size_t /*job*/) {
    try {
      verify_queued_spans(queue, header, game, overridden(recorded_spec(header, game), overrides),
                          on_tick);
    } catch (const Error&) {
      queue.give_up();
    }
  });
  if (queue.has_given_up()) {
    return std::nullopt;
  }
  const Ending& ending = reader.read_to_end();
  const TuningOverrides tuning =
      values_of(game.tuning(overridden(header.spec, overrides).overrides));
  return ReplayResult{.ticks = ending.last_tick,
                      .ending = ending,
                      .tuning = tuning_changes(header.tuning, tuning),
                      .recorded_by = header.build,
                      .rate = header.rate};
}

}  // namespace lockstep
