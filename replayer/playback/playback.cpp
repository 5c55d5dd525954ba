#include "replayer/playback/playback.h"

#include <algorithm>
#include <map>

namespace lockstep {

std::string_view to_text(Verdict verdict) {
  switch (verdict) {
    case Verdict::identical: return "identical";
    case Verdict::state_only: return "state-only";
    case Verdict::diverged: break;
  }
  return "diverged";
}

Verdict verdict_of(const std::optional<Divergence>& divergence) {
  if (!divergence) {
    return Verdict::identical;
  }
  return divergence->visible_tick ? Verdict::diverged : Verdict::state_only;
}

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
    : path_(std::move(path)),
      reader_(path_),
      spec_(with_path_context(
          path_, [&] { return overridden(recorded_spec(header(), game), overrides); })),
      run_(with_path_context(path_, [&] { return Run(game, spec_); })),
      tuning_(tuning_changes(header().tuning, values_of(game.tuning(spec_.overrides)))) {}

ReplayResult Playback::play(const PlayOptions& options) {
  DivergenceFinder finder(header());
  while (const TickRecord* recorded = reader_.next()) {
    // The observer is kept out of this: its failures, such as a full disk, are not the file's.
    with_path_context(path_, [&] {
      if (recorded->tick > 0) {
        run_.step(recorded->input);
      }
      finder.compare(*recorded, run_);
    });
    if (options.observer) {
      options.observer(run_, recorded->input);
    }
    if ((finder.finished() && !options.to_the_end) || run_.tick() == options.last_tick) {
      break;
    }
  }
  const std::optional<Divergence>& divergence = finder.divergence();
  return {
      .verdict = verdict_of(divergence),
      .ticks = run_.tick(),
      .ending = reader_.read_to_end(),
      .divergence = divergence,
      .tuning = tuning_,
      .recorded_by = header().build,
  };
}

}  // namespace lockstep
