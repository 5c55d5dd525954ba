#include <algorithm>

#include "replayer/compare/common_field_diff.h"
#include "replayer/compare/comparison.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// A tick's frame: the stored one, or this build's if that has the stored hashes. The recorded
/// tuning is applied, so a file from before a change of a default is reproduced too.
std::optional<Keyframe> frame_of(const Game& game, const fs::path& file, const Header& header,
                                 const TickRecord& record) {
  if (record.keyframe) {
    return record.keyframe;
  }
  try {
    Run run(game, with_recorded_tuning(recorded_spec(header, game), header, game));
    for (const InputSource inputs = recorded_inputs(file); run.tick() < record.tick;) {
      run.step(inputs());
    }
    if (run.hashes() == record.hashes && layout_of(run.simulation()) == header.sections) {
      return take_keyframe(run.simulation(), run.observation());
    }
  } catch (const Error&) {
    return std::nullopt;  // this build cannot run it, and the keyframes still can be compared
  }
  return std::nullopt;
}

Value input_in(const Header& header, const TickRecord& record) {
  return record.input.empty() ? Value{} : decode(header.spec.input_type, record.input);
}

class TwoFiles {
 public:
  TwoFiles(const Game& game, const fs::path& base, const fs::path& head)
      : game_(game),
        base_path_(base),
        head_path_(head),
        base_(base),
        head_(head),
        shared_(base_.header(), head_.header()) {}

  Comparison compare() {
    compare_headers(base_.header(), head_.header());
    const TickRecord* base = nullptr;
    const TickRecord* head = nullptr;
    while ((base = base_.next()) != nullptr && (head = head_.next()) != nullptr) {
      result_.ticks = base->tick;
      compare_inputs(*base, *head);
      compare_state(*base, *head);
    }
    compare_endings(base_.read_to_end(), head_.read_to_end());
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

  void compare_inputs(const TickRecord& base, const TickRecord& head) {
    if (result_.inputs || (base.input.empty() && head.input.empty())) {
      return;
    }
    FieldDiff diff =
        diff_values(input_in(base_.header(), base), input_in(head_.header(), head), "input");
    if (!diff.changes.empty()) {
      result_.inputs = {base.tick, std::move(diff.changes)};
    }
  }

  void compare_state(const TickRecord& base, const TickRecord& head) {
    if (!found_ && base.hashes == head.hashes) {
      return;
    }
    const bool first = !found_;
    if (first) {
      found_ = {.tick = base.tick, .sections = differing_parts(base.hashes, head.hashes)};
    }
    const bool shows = !found_->visible_tick && base.hashes.observation != head.hashes.observation;
    if (shows) {
      found_->visible_tick = base.tick;
    }
    if (found_->fields.changes.empty() && (first || shows || (base.keyframe && head.keyframe))) {
      explain(base, head);
    }
  }

  void explain(const TickRecord& base, const TickRecord& head) {
    const std::optional<Keyframe> before = frame_of(game_, base_path_, base_.header(), base);
    const std::optional<Keyframe> after =
        before ? frame_of(game_, head_path_, head_.header(), head) : std::nullopt;
    if (!before || !after) {
      return;
    }
    Divergence here = shared_.compare(base.tick, *before, *after);
    if (found_->fields_tick && here.fields.changes.empty()) {
      return;
    }
    if (base.tick == found_->tick && !here.sections.empty()) {
      found_->sections = std::move(here.sections);
    }
    found_->fields_tick = base.tick;
    found_->fields = std::move(here.fields);
    found_->entities = std::move(here.entities);
  }

  void compare_endings(const Ending& base, const Ending& head) {
    result_.note_damage(base_path_, base);
    result_.note_damage(head_path_, head);
    std::vector<std::string>& notes = result_.judgement.notes;
    if (found_ && found_->fields_tick != found_->tick) {
      notes.emplace_back(
          "this build does not reproduce both files; for the fields of the very "
          "tick, give the other build with --base");
    }
    // Damage may have shortened a file, but one that is whole and shorter is another run.
    if (base.last_tick != head.last_tick &&
        (base.last_tick < head.last_tick ? base : head).complete()) {
      differ_in_length({"ticks", {}, to_value(base.last_tick), to_value(head.last_tick)});
    }
    if (base.summary && head.summary) {
      result_.judgement.metrics = compare_metrics(read_known<MetricSummary>(*base.summary),
                                                  read_known<MetricSummary>(*head.summary));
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

  const Game& game_;
  const fs::path& base_path_;
  const fs::path& head_path_;
  Reader base_;
  Reader head_;
  CommonFieldDiff shared_;
  Comparison result_;
  std::optional<Divergence> found_;
};

}  // namespace

Comparison compare_recordings(const Game& game, const fs::path& base, const fs::path& head) {
  return TwoFiles(game, base, head).compare();
}

}  // namespace lockstep
