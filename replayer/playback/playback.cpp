#include "replayer/playback/playback.h"

#include <algorithm>
#include <map>

#include "replayer/compare/divergence_tracker.h"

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
  if (header.game != game.name()) {
    throw Error("is a recording of the game '" + header.game + "', and this program runs '" +
                std::string(game.name()) + "'; replay it with that game's program");
  }
  RunSpec spec = header.spec;
  if (spec.setup.type != game.setup_type()) {
    try {
      spec.setup = game.read_setup(decode(spec.setup));
    } catch (const FieldError& error) {
      throw Error("this build cannot read the setup that " + to_text(header.build) +
                  " recorded: " + error.what());
    }
  }
  return spec;
}

Playback::Playback(const Game& game, std::filesystem::path path, const TuningOverrides& overrides)
    : path_(std::move(path)), reader_(path_), recorded_(reader_) {
  with_path_context(path_, [&] {
    const RunSpec spec = overridden(recorded_spec(header(), game), overrides);
    rerun_.emplace(game, spec, inputs_of(recorded_));
    tuning_ = tuning_changes(header().tuning, values_of(game.tuning(spec.overrides)));
  });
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
  return {
      .verdict = verdict_of(tracker.divergence()),
      .ticks = run().tick(),
      .ending = reader_.read_to_end(),
      .divergence = tracker.divergence(),
      .tuning = tuning_,
      .recorded_by = header().build,
  };
}

}  // namespace lockstep
