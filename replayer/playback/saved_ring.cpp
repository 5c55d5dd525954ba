#include "replayer/playback/saved_ring.h"

#include "replayer/playback/playback.h"
#include "replayer/traces/traced_game.h"

namespace lockstep {

bool is_saved_ring(const std::filesystem::path& file) {
  std::error_code ignored;
  return is_regular_file(file, ignored) && is_recording(file) && Reader(file).header().is_ring;
}

RingStart ring_start(const std::filesystem::path& file, const Game& game) {
  Reader reader(file);
  const Header& header = reader.header();
  if (!header.is_ring) {
    throw Error(file.string() + ": is not a saved ring");
  }
  RingStart start{with_path_context(file, [&] { return spec_to_restore_in(header, game); }),
                  header.first_tick, snapshot_in(*reader.next()->keyframe, header)};
  while (const TickRecord* record = reader.next()) {
    start.inputs.push_back(record->input);
  }
  return start;
}

Metrics ring_metrics(const Header& header, const Game& game) {
  const bool is_own = header.game == game.name() && header.rate == game.tick_rate();
  return is_own ? Metrics(game) : Metrics(TracedGame(header.rate));
}

Scenery recorded_scenery(const std::filesystem::path& file, const Game& game,
                         const TuningOverrides& overrides) {
  const Header header = Reader(file).header();
  if (header.is_ring && header.game != game.name()) {
    return {};
  }
  const RunSpec spec = with_path_context(file, [&] { return spec_to_restore_in(header, game); });
  return game.start(overridden(spec, overrides))->scenery();
}

}  // namespace lockstep
