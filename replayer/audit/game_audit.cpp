#include "replayer/audit/game_audit.h"

#include <algorithm>
#include <thread>

#include "core/base/random.h"
#include "recorder/float_environment.h"
#include "replayer/audit/trial_process.h"
#include "replayer/compare/divergence_tracker.h"
#include "replayer/compare/first_system.h"
#include "replayer/compare/lockstep.h"
#include "replayer/frames/runner_source.h"
#include "replayer/process/remote_runner.h"

namespace lockstep {
namespace {

/// Shuffles the allocator's free lists, so that later allocations are not in the same address order
/// as in the first run. The caller must keep the result alive, or the free blocks merge.
std::vector<Bytes> shuffle_heap() {
  constexpr std::size_t blocks = 8192;
  Random random{1};
  std::vector<Bytes> held;
  held.reserve(blocks);
  while (held.size() < blocks) {
    held.emplace_back(1 + random.below(512));
  }
  for (std::size_t freed = 0; freed < blocks; ++freed) {
    held[random.below(blocks)] = Bytes();
  }
  return held;
}

/// One more run of a recording, under the conditions of one audit.
class Rerun {
 public:
  Rerun(AuditKind kind, std::unique_ptr<Runner> runner, const LoadedRecording& reference,
        const AuditOptions& options)
      : kind_(kind),
        reference_(reference),
        options_(options),
        runner_(std::move(runner)),
        frames_(*runner_, {reference.ending.last_tick, reference.inputs_after(0)}),
        restores_(kind == AuditKind::restore || kind == AuditKind::rollback
                      ? std::min(options.restores, reference.ending.last_tick)
                      : 0) {
    runner_->start(reference.header.spec);
  }

  FrameSource& frames() { return frames_; }

  /// Runs until the first tick whose hashes differ from the recording's.
  std::optional<AuditFinding> compare() {
    LoadedSource reference(reference_);
    DivergenceTracker tracker(reference, frames_, LayoutChanges::declared);
    try {
      frames_.end_batch_at(next_restore());
      while (!tracker.divergence() && tracker.advance()) {
        if (!tracker.divergence() && frames_.frame().tick == next_restore()) {
          if (std::optional<AuditFinding> refused = restore_here()) {
            return refused;
          }
          tracker.compare();
        }
        options_.advance(1);
      }
    } catch (const RunFailure& failure) {
      return AuditFinding{{frames_.frame().tick + 1}, restored_at_, failure.cause};
    }
    if (!tracker.divergence()) {
      return std::nullopt;
    }
    return AuditFinding{*tracker.divergence(), restored_at_};
  }

  /// Runs up to the tick of a finding, and returns the marks of the step that leads there. There
  /// are none if the run does not get there, or differs with no step.
  std::optional<MarkedStep> repeat(const AuditFinding& finding) {
    const Tick tick = finding.divergence.tick;
    const std::optional<Tick> last_restore = restores_ > 0 ? finding.restored_at : std::nullopt;
    if (tick == 0 || finding.restored_at == tick) {
      run_to(tick, last_restore);
      return std::nullopt;
    }
    if (!run_to(tick - 1, last_restore)) {
      return std::nullopt;
    }
    std::optional<MarkedStep> marked =
        runner_->step_with_marks({1, {reference_.input_at(tick)}}, false);
    frames_.reload();
    return marked;
  }

 private:
  /// Runs up to `tick` without comparing, and restores where `compare` did, up to `last_restore`.
  /// Returns whether it got there.
  bool run_to(Tick tick, std::optional<Tick> last_restore) {
    try {
      while (next_restore() <= last_restore) {
        options_.advance(0);
        if (!frames_.advance_to(next_restore()) || restore_here()) {
          return false;
        }
      }
      return frames_.advance_to(tick);
    } catch (const RunFailure&) {
      return false;
    }
  }

  /// Restores are evenly spaced but avoid whole seconds, when timers tend to be idle.
  [[nodiscard]] Tick next_restore() const {
    if (restored_ == restores_) {
      return ~Tick{0};
    }
    const std::uint64_t ticks = reference_.ending.last_tick;
    return static_cast<Tick>(restored_ * ticks / restores_ +
                             Random{restored_}.below(ticks / restores_));
  }

  /// Moves the state into a fresh instance, or runs ahead on mispredicted inputs and goes back.
  /// Returns a finding if the game refuses the snapshot.
  std::optional<AuditFinding> restore_here() {
    const Tick tick = runner_->tick();
    const Snapshot snapshot = runner_->snapshot();
    ++restored_;
    restored_at_ = tick;
    if (kind_ == AuditKind::restore) {
      runner_->start(reference_.header.spec);
    } else {
      runner_->step({rollback_ticks, std::vector<Bytes>(rollback_ticks)});
    }
    try {
      runner_->restore(snapshot, tick);
    } catch (const Error& error) {
      return AuditFinding{{tick}, tick, error.what()};
    }
    frames_.reload();
    frames_.end_batch_at(next_restore());
    return std::nullopt;
  }

  AuditKind kind_;
  const LoadedRecording& reference_;
  const AuditOptions& options_;
  std::unique_ptr<Runner> runner_;
  RunnerSource frames_;
  Tick restores_;
  Tick restored_ = 0;
  std::optional<Tick> restored_at_;
};

class GameSubject final : public AuditSubject {
 public:
  GameSubject(const Game& game, LoadedRecording reference, bool is_scripted,
              const AuditOptions& options)
      : game_(game),
        reference_(std::move(reference)),
        is_scripted_(is_scripted),
        options_(options) {}

  [[nodiscard]] std::string program() const override { return options_.self.command; }

  [[nodiscard]] std::string obstacle_to(AuditKind kind) const override {
    return kind == AuditKind::restore || kind == AuditKind::rollback
               ? restore_obstacle(*game_.start(reference_.header.spec))
               : "";
  }

  std::optional<AuditFinding> audit(AuditKind kind, const Trial& trial,
                                    const PreloadedLibrary& library) override {
    std::optional<AuditFinding> finding;
    {
      const FloatEnvironmentScope floats;  // the game's modes do not reach its next run
      const std::vector<Bytes> heap_padding =
          kind == AuditKind::twice ? shuffle_heap() : std::vector<Bytes>{};
      finding = Rerun(kind, runner_for(kind, trial, library), reference_, options_).compare();
    }
    if (finding && finding->failure.empty()) {
      add_fields(*finding, kind, trial, library);
      finding->divergence.visible_tick.reset();  // an audit stops at any first difference
    }
    return finding;
  }

  bool differs(const Trial& trial, const PreloadedLibrary& library) override {
    if (!trials_) {
      trials_.emplace(reference_);
    }
    Trial own = trial;
    own.is_scripted &= is_scripted_;
    const std::string digest =
        trials_->digest_of(command_for(trial, library), own, [&] { options_.advance(0); });
    first_trial_ = first_trial_.value_or(digest);
    return digest != first_trial_;
  }

  void forget_first_trial() override { first_trial_.reset(); }

  std::optional<Divergence> explain(const Trial& trial, const PreloadedLibrary& library) override {
    const std::unique_ptr<Runner> base = process_for({}, library);
    const std::unique_ptr<Runner> head = process_for(trial, library);
    const auto run_of = [&](Runner& runner, const Trial& own) {
      return ClipSource{runner, reference_.header.spec, reference_.ending.last_tick,
                        [this, own] { return inputs_for(own); }};
    };
    try {
      if (trial.is_second_run) {
        RunCursor(run_of(*head, trial)).step_after(reference_.ending.last_tick);
      }
      return find_divergence(run_of(*base, {}), run_of(*head, trial)).divergence;
    } catch (const Error& /*the trial fails before it differs*/) {
      return std::nullopt;
    }
  }

 private:
  [[nodiscard]] InputSource inputs_for(const Trial& trial) const {
    return trial.is_scripted && is_scripted_ ? InputSource{} : reference_.inputs_after(0);
  }

  [[nodiscard]] ChildCommand command_for(const Trial& trial,
                                         const PreloadedLibrary& library) const {
    ChildCommand child = options_.self;
    child.command = trial.variant.empty() ? child.command : trial.variant;
    library.apply(trial.conditions, child.environment, child.addresses);
    return child;
  }

  [[nodiscard]] std::unique_ptr<Runner> process_for(const Trial& trial,
                                                    const PreloadedLibrary& library) const {
    try {
      return remote_runner(game_, command_for(trial, library));
    } catch (const Error& error) {
      throw Error(std::string(error.what()) +
                  ". Under an emulator, set LOCKSTEP_SELF to the command that starts this program");
    }
  }

  [[nodiscard]] std::unique_ptr<Runner> runner_for(AuditKind kind, const Trial& trial,
                                                   const PreloadedLibrary& library) const {
    switch (kind) {
      case AuditKind::twice:
      case AuditKind::restore:
      case AuditKind::rollback: return local_runner(game_);
      case AuditKind::observe:
        return local_runner(game_, [seen = Observation{}](const Simulation& run) mutable {
          seen.clear();
          run.observe(seen);
        });
      default: return process_for(trial, library);
    }
  }

  /// Reruns both sides up to the divergence to diff their fields, since the reference has only
  /// hashes.
  void add_fields(AuditFinding& finding, AuditKind kind, const Trial& trial,
                  const PreloadedLibrary& library) const {
    Rerun base(AuditKind::twice, local_runner(game_), reference_, options_);
    const std::optional<MarkedStep> base_marks = base.repeat(finding);
    std::vector<Bytes> heap_padding;
    if (kind == AuditKind::twice) {
      std::this_thread::sleep_for(clock_margin);
      heap_padding = shuffle_heap();
    }
    Rerun head(kind, runner_for(kind, trial, library), reference_, options_);
    const std::optional<MarkedStep> head_marks = head.repeat(finding);
    const Tick tick = finding.divergence.tick;
    if (base.frames().frame().tick == tick && head.frames().frame().tick == tick) {
      DivergenceTracker tracker(base.frames(), head.frames(), LayoutChanges::declared);
      tracker.compare();
      finding.divergence = tracker.divergence().value_or(finding.divergence);
      add_first_system(finding.divergence, base_marks, head_marks);
    }
  }

  const Game& game_;
  LoadedRecording reference_;
  bool is_scripted_;
  const AuditOptions& options_;
  std::optional<TrialProcesses> trials_;
  std::optional<std::string> first_trial_;
};

}  // namespace

std::unique_ptr<AuditSubject> game_subject(const Game& game, LoadedRecording reference,
                                           bool is_scripted, const AuditOptions& options) {
  return std::make_unique<GameSubject>(game, std::move(reference), is_scripted, options);
}

}  // namespace lockstep
