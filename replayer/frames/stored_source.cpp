#include "replayer/frames/stored_source.h"

#include "replayer/frames/recorded_source.h"
#include "replayer/frames/run_source.h"
#include "replayer/frames/shared_ticks.h"
#include "replayer/playback/scenario.h"
#include "replayer/traces/read_ahead.h"

namespace lockstep {
namespace {

/// A recording that also gives the state between its keyframes, where this build reproduces it.
/// The recorded tuning is applied, so a file from before a change of a default is reproduced too.
class ReproducingSource final : public StoredSource {
 public:
  ReproducingSource(const Game& game, std::filesystem::path file)
      : game_(game), file_(std::move(file)), reader_(file_), stored_(reader_) {}

  bool advance() override {
    const bool has_frame = stored_.advance();
    set_frame(stored_.frame());
    return has_frame;
  }

  const Header& header() override { return reader_.header(); }
  [[nodiscard]] StateAccess state_access() const override { return stored_.state_access(); }
  [[nodiscard]] bool has_state() const override { return stored_.has_state(); }
  [[nodiscard]] std::optional<std::vector<SectionHash>> section_hashes() const override {
    return stored_.section_hashes();
  }
  const Ending& read_to_end() override { return reader_.read_to_end(); }
  [[nodiscard]] std::string name() const override { return file_; }

  std::optional<Keyframe> state() override {
    try {
      return has_state() ? stored_.state() : reproduce();
    } catch (const Error&) {
      return std::nullopt;  // this build cannot run it, but the keyframes can still be compared
    }
  }

 private:
  std::optional<Keyframe> reproduce() {
    RunSource rerun(game_, with_recorded_tuning(recorded_spec(header(), game_), header(), game_),
                    recorded_inputs(file_));
    while (rerun.advance() && rerun.frame().tick < frame().tick) {
    }
    const bool same =
        rerun.frame().hashes == frame().hashes && rerun.header().sections == header().sections;
    return same ? rerun.state() : std::nullopt;
  }

  const Game& game_;
  std::filesystem::path file_;
  Reader reader_;
  RecordedSource stored_;
};

}  // namespace

std::unique_ptr<StoredSource> open_stored_run(const Game& game, const std::filesystem::path& file,
                                              const TraceReadOptions& options) {
  if (is_trace(file)) {
    return std::make_unique<TraceSource>(file, file, options);
  }
  if (!options.ignored.empty()) {
    throw Error(file.string() +
                ": a recording holds hashes, so only a trace can have paths ignored");
  }
  return std::make_unique<ReproducingSource>(game, file);
}

std::array<std::unique_ptr<StoredSource>, 2> open_stored_runs(const Game& game,
                                                              const std::filesystem::path& base,
                                                              const std::filesystem::path& head,
                                                              const TraceReadOptions& options) {
  const auto open = [&](const std::filesystem::path& file) -> std::unique_ptr<StoredSource> {
    if (is_trace(file)) {
      return std::make_unique<ReadAheadSource>(std::make_unique<TraceSource>(file, file, options));
    }
    return open_stored_run(game, file, options);
  };
  auto second = std::async(std::launch::async, open, head);
  auto first = open(base);
  std::array runs{std::move(first), second.get()};
  const Header& left = runs[0]->header();
  const Header& right = runs[1]->header();
  if ((left.is_ring || right.is_ring) && !left.is_trace && !right.is_trace &&
      left.game == right.game) {
    keep_shared_ticks(runs);
  }
  return runs;
}

}  // namespace lockstep
