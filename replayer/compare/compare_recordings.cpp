#include <algorithm>

#include "replayer/compare/comparison.h"
#include "replayer/compare/divergence_tracker.h"
#include "replayer/frames/recorded_source.h"
#include "replayer/frames/run_source.h"
#include "replayer/metrics/stored_summary.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// A recording that also gives the state between its keyframes, where this build reproduces it.
/// The recorded tuning is applied, so a file from before a change of a default is reproduced too.
class ReproducingSource final : public RecordedSource {
 public:
  ReproducingSource(const Game& game, const fs::path& file, Reader& reader)
      : RecordedSource(reader), game_(game), file_(file) {}

  std::optional<Keyframe> state() override {
    try {
      return has_state() ? RecordedSource::state() : reproduce();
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
  const fs::path& file_;
};

Value decoded_input(FrameSource& source) {
  const ByteView input = source.frame().input;
  return input.empty() ? Value{} : decode(source.header().spec.input_type, input);
}

class RecordingComparison {
 public:
  RecordingComparison(const fs::path& base, const fs::path& head)
      : base_path_(base), head_path_(head), base_(base), head_(head) {}

  Comparison compare(const Game& game) {
    compare_headers(base_.header(), head_.header());
    ReproducingSource base(game, base_path_, base_);
    ReproducingSource head(game, head_path_, head_);
    DivergenceTracker tracker(base, head, LayoutChanges::declared);
    while (tracker.advance()) {
      result_.ticks = base.frame().tick;
      compare_inputs(base, head);
    }
    found_ = tracker.divergence();
    compare_endings(game, base_.read_to_end(), head_.read_to_end());
    result_.conclude(std::move(found_));
    return std::move(result_);
  }

 private:
  void compare_headers(const Header& base, const Header& head) {
    if (base.game != head.game) {
      throw Error(base_path_.string() + " is a recording of the game '" + base.game + "', and " +
                  head_path_.string() + " of '" + head.game + "'");
    }
    result_.describe(base, head);
    result_.seed = base.spec.seed;
    result_.setup = diff_values(decode(base.spec.setup), decode(head.spec.setup), {}).changes;
    if (base.spec.seed != head.spec.seed) {
      result_.setup.insert(result_.setup.begin(),
                           {"seed", {}, to_value(base.spec.seed), to_value(head.spec.seed)});
    }
  }

  void compare_inputs(FrameSource& base, FrameSource& head) {
    if (result_.inputs || (base.frame().input.empty() && head.frame().input.empty())) {
      return;
    }
    FieldDiff diff = diff_values(decoded_input(base), decoded_input(head), "input");
    if (!diff.changes.empty()) {
      result_.inputs = {base.frame().tick, std::move(diff.changes)};
    }
  }

  void compare_endings(const Game& game, const Ending& base, const Ending& head) {
    result_.note_damage(base_path_, base);
    result_.note_damage(head_path_, head);
    std::vector<std::string>& notes = result_.notes;
    if (found_ && found_->fields_tick != found_->tick && !found_->is_by_short_hashes) {
      notes.emplace_back(
          "this build does not reproduce both files; for the fields at the exact "
          "tick, give the other build with --base");
    }
    // Damage may have truncated a file, but a shorter file that is complete is a different run.
    if (base.last_tick != head.last_tick &&
        (base.last_tick < head.last_tick ? base : head).complete()) {
      differ_in_length({"ticks", {}, to_value(base.last_tick), to_value(head.last_tick)});
    }
    const std::optional<MetricSummary> base_summary = stored_summary(base);
    const std::optional<MetricSummary> head_summary = stored_summary(head);
    if (base_summary && head_summary) {
      // The files may be of another game, whose table this program lacks.
      const MetricTable table = base_.header().game == game.name()
                                    ? metric_table(game, head_summary->declared)
                                    : default_metrics();
      result_.judgement.metrics = compare_metrics(*base_summary, *head_summary, rules_of(table));
    } else {
      notes.emplace_back("a file holds no metrics; `recover` writes one that does");
    }
  }

  void differ_in_length(const FieldChange& length) {
    const Tick beyond = result_.ticks + 1;
    result_.setup.push_back(length);
    if (!found_) {
      found_ = {
          .tick = beyond, .sections = {"length"}, .fields_tick = beyond, .fields = {{length}}};
    }
    found_->visible_tick = found_->visible_tick.value_or(beyond);
  }

  const fs::path& base_path_;
  const fs::path& head_path_;
  Reader base_;
  Reader head_;
  Comparison result_;
  std::optional<Divergence> found_;
};

}  // namespace

Comparison compare_recordings(const Game& game, const fs::path& base, const fs::path& head) {
  return RecordingComparison(base, head).compare(game);
}

}  // namespace lockstep
