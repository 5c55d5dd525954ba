#include "replayer/playback/playback.h"

#include <algorithm>
#include <map>

#include "recorder/pruned_type.h"
#include "replayer/compare/divergence_tracker.h"
#include "replayer/compare/first_system.h"
#include "replayer/frames/stored_source.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/playback/scenario.h"
#include "replayer/traces/trace_lines.h"
#include "replayer/traces/traced_game.h"

namespace lockstep {

std::vector<TuningChange> tuning_changes(const TuningOverrides& base, const TuningOverrides& head) {
  std::map<std::string, TuningChange> by_key;
  for (const auto& [key, value] : base) {
    by_key[key].base = value;
  }
  for (const auto& [key, value] : head) {
    by_key[key].head = value;
  }
  std::vector<TuningChange> changes;
  for (const auto& [key, change] : by_key) {
    if (change.base != change.head) {
      changes.push_back({key, change.base, change.head});
    }
  }
  return changes;
}

TuningOverrides recorded_tuning(const Header& header, const Game& game) {
  return header.is_compact && header.tuning.empty() ? values_of(game.tuning(header.spec.overrides))
                                                    : header.tuning;
}

Type recorded_input_type(const Header& header, const Game& game) {
  const Type& stored = header.spec.input_type;
  return header.is_compact && is_pruning_of(stored, game.input_type()) ? game.input_type() : stored;
}

RunSpec with_recorded_tuning(RunSpec spec, const Header& header, const Game& game) {
  for (const TuningEntry& number : game.tuning({})) {
    if (const auto then = header.tuning.find(number.key); then != header.tuning.end()) {
      spec.overrides[number.key] = std::clamp(then->second, number.min, number.max);
    }
  }
  return spec;
}

RunSpec overridden(RunSpec spec, const TuningOverrides& overrides) {
  for (const auto& [key, value] : overrides) {
    spec.overrides[key] = value;
  }
  return spec;
}

RunSpec recorded_spec(const Header& header, const Game& game) {
  require_whole_run(header);
  return spec_to_restore_in(header, game);
}

RunSpec spec_to_restore_in(const Header& header, const Game& game) {
  if (header.is_trace) {
    throw Error(std::string("is a recording of a program, and ") + trace_cannot_run);
  }
  if (header.game != game.name()) {
    throw Error("is a recording of the game '" + header.game + "', and this program runs '" +
                std::string(game.name()) + "'; replay it with that game's program");
  }
  RunSpec spec = header.spec;
  spec.input_type = recorded_input_type(header, game);
  if (header.is_compact && is_pruning_of(spec.setup.type, game.setup_type())) {
    spec.setup.type = game.setup_type();
  } else if (spec.setup.type != game.setup_type()) {
    try {
      spec.setup = game.read_setup(decode(spec.setup));
    } catch (const FieldError& error) {
      throw Error("this build cannot read the setup that " + to_text(header.build) +
                  " recorded: " + error.what());
    }
  }
  return spec;
}

ReplayResult play_file(const Game& game, const std::filesystem::path& file,
                       const TuningOverrides& overrides, const PlayOptions& options) {
  if (!is_trace(file) && !(overrides.empty() && is_saved_ring(file))) {
    return Playback(game, file, overrides).play(options);
  }
  static_cast<void>(TracedGame().tuning(overrides));
  const std::unique_ptr<StoredSource> stored = open_stored_run(game, file);
  ReplayResult result{.rate = stored->header().rate};
  for (; stored->advance(); ++result.ticks) {
    options.observer(*stored);
  }
  result.ending = stored->read_to_end();
  result.notes = stored->notes();
  return result;
}

Playback::Playback(const Game& game, std::filesystem::path path, const TuningOverrides& overrides,
                   ReplayEdits edits)
    : game_(game),
      edits_(std::move(edits)),
      path_(std::move(path)),
      reader_(path_),
      recorded_(reader_) {
  with_path_context(path_, [&] {
    spec_ = overridden(spec_to_restore_in(header(), game), overrides);
    spec_.setup = edits_.setup.value_or(spec_.setup);
    rerun_.emplace(game, spec_, inputs_of(recorded_), edits_.renamings);
    if (header().first_tick > 0) {
      restore_first_tick();
    }
    tuning_ =
        tuning_changes(recorded_tuning(header(), game), values_of(game.tuning(spec_.overrides)));
  });
}

void Playback::restore_first_tick() {
  const Snapshot start = snapshot_in(*reader_.first().keyframe, header());
  const std::vector<SectionLayout> own = layout_of(run().simulation());
  const auto refuse = [&](const std::string& cause) {
    throw Error("is a saved ring, so a replay must restore its tick " +
                std::to_string(header().first_tick) + ", but " + cause +
                "; `inspect`, `metrics`, `export` and `diff` of two files need no restore");
  };
  for (const auto& [name, state] : start) {
    if (std::ranges::find(own, SectionLayout{name, state.type}) == own.end()) {
      refuse("this build lays out " + name + " differently from " + to_text(header().build));
    }
  }
  try {
    rerun_->restore(start, header().first_tick);
  } catch (const Error& error) {
    refuse(error.what());
  }
}

std::optional<Divergence> Playback::explain_by_old_tuning() const {
  const auto is_edited = [](const TuningChange& each) { return each.base && each.head; };
  if (std::error_code ignored; std::ranges::none_of(tuning_, is_edited) ||
                               header().first_tick > 0 || !is_regular_file(path_, ignored)) {
    return std::nullopt;
  }
  try {
    Reader reader(path_);
    RecordedSource golden(reader);
    const RunSpec old_spec = with_recorded_tuning(recorded_spec(header(), game_), header(), game_);
    RunSource base(game_, old_spec, inputs_of(golden), edits_.renamings);
    RunSource head(game_, spec_, inputs_of(golden), edits_.renamings);
    DivergenceTracker reproduction(golden, base, LayoutChanges::in_use);
    DivergenceTracker exact(base, head, LayoutChanges::in_use);
    // Only a checkpoint makes it certain that the base is the golden's run.
    while (reproduction.advance() && !reproduction.divergence() && head.advance()) {
      exact.compare();
      if (exact.finished() && (golden.frame().chain || !header().is_compact)) {
        break;
      }
    }
    std::optional<Divergence> found = reproduction.divergence() ? std::nullopt : exact.divergence();
    if (found) {
      const auto inputs = [&] { return recorded_inputs(path_); };
      find_first_system(*found, {*local_runner(game_), old_spec, found->tick, inputs},
                        {*local_runner(game_), spec_, found->tick, inputs});
    }
    return found;
  } catch (const Error& /*this build cannot run it*/) {
    return std::nullopt;
  }
}

ReplayResult Playback::play(const PlayOptions& options) {
  DivergenceTracker tracker(recorded_, *rerun_, LayoutChanges::in_use);
  // The observer is called outside `with_path_context`: its failures, such as a full disk, are not
  // the recording's.
  while (with_path_context(path_, [&] { return tracker.advance(); })) {
    if (options.observer) {
      options.observer(*rerun_);
    }
    if ((tracker.finished() && !options.to_the_end) || run().tick() == options.last_tick) {
      break;
    }
  }
  std::optional<Divergence> divergence = tracker.divergence();
  if (divergence && !options.to_the_end) {
    // The file has the last word on whether an observation differs.
    if (auto exact = explain_by_old_tuning();
        exact && verdict_of(exact) == verdict_of(divergence)) {
      divergence = std::move(exact);
    }
  }
  return {
      .verdict = verdict_of(divergence),
      .ticks = run().tick() - header().first_tick,
      .ending = reader_.read_to_end(),
      .divergence = divergence,
      .tuning = tuning_,
      .recorded_by = header().build,
      .rate = game_.tick_rate(),
  };
}

}  // namespace lockstep
