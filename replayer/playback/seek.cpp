#include "replayer/playback/seek.h"

#include <list>

#include "replayer/compare/divergence_tracker.h"

namespace lockstep {
namespace {

/// The ticks since a keyframe are held in memory. Those that we write are a minute apart at most.
constexpr double max_seek_seconds = 600;

/// Returns the ticks from the last keyframe at or before `tick`, up to `tick`; or none.
Span read_since_keyframe(Reader& reader, Tick tick) {
  std::list<Span> spans;
  while (spans.empty() || spans.back().back().tick < tick) {
    Span span = reader.take_span();
    if (span.empty()) {
      return {};
    }
    if (span.back().keyframe && span.back().tick <= tick) {
      spans.assign(1, {std::move(span.back())});
    } else if (!spans.empty() && span.front().tick - spans.front().front().tick <=
                                     reader.header().rate.period(max_seek_seconds)) {
      spans.push_back(std::move(span));
    } else {
      return {};
    }
  }
  Span ticks;
  for (Span& span : spans) {
    std::ranges::move(span, std::back_inserter(ticks));
  }
  ticks.resize(tick - ticks.front().tick + 1);
  return ticks;
}

/// Returns whether `rerun` got to the last tick of `recorded` with the recorded hashes.
bool reproduces(RunSource& rerun, RecordedSource& recorded, const TickRecord& first) {
  if (rerun.header().sections != recorded.header().sections) {
    return false;
  }
  if (first.tick > 0) {
    rerun.restore(snapshot_in(*first.keyframe, recorded.header()), first.tick);
  }
  DivergenceTracker tracker(recorded, rerun, LayoutChanges::in_use);
  while (tracker.advance() && !tracker.divergence()) {
  }
  return !tracker.divergence();
}

}  // namespace

std::optional<SeekResult> seek(const Game& game, const std::filesystem::path& file, Tick tick,
                               const Observer& observer) {
  if (std::error_code ignored; !is_regular_file(file, ignored) || !is_recording(file)) {
    return std::nullopt;  // a pipe could not be read again
  }
  Reader reader(file);
  const Header& header = reader.header();
  const Span ticks = header.is_ring ? Span{} : read_since_keyframe(reader, tick);
  if (ticks.empty()) {
    return std::nullopt;
  }
  std::size_t next = 0;
  RecordedSource recorded(header, [&] { return next < ticks.size() ? &ticks[next++] : nullptr; });
  if (ticks.size() == 1) {
    recorded.advance();
    observer(recorded);
    return SeekResult{true, reader.read_to_end()};
  }
  std::optional<RunSource> rerun;
  try {
    rerun.emplace(game, recorded_spec(header, game), inputs_of(recorded));
    if (!reproduces(*rerun, recorded, ticks.front())) {
      return std::nullopt;
    }
  } catch (const Error& /*a replay from the start will report it*/) {
    return std::nullopt;
  }
  observer(*rerun);
  return SeekResult{false, reader.read_to_end()};
}

}  // namespace lockstep
