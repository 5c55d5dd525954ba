#include "replayer/audit/audit.h"

#include <algorithm>
#include <thread>

#include "core/base/random.h"
#include "replayer/compare/divergence_tracker.h"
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

std::unique_ptr<Runner> runner_for(AuditKind kind, const Game& game, const AuditOptions& options) {
  if (kind != AuditKind::process) {
    return local_runner(game);
  }
  ChildCommand child = options.self;
  child.environment["MALLOC_PERTURB_"] = heap_fill_byte;
  child.environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0";  // its blocks are not filled
  try {
    return remote_runner(game, child);
  } catch (const Error& error) {
    throw Error(std::string(error.what()) +
                ". Under an emulator, set LOCKSTEP_SELF to the command that starts this program");
  }
}

/// One more run of a recording, under the conditions of one audit.
class Rerun {
 public:
  Rerun(AuditKind kind, const Game& game, const LoadedRecording& reference,
        const AuditOptions& options)
      : reference_(reference),
        options_(options),
        runner_(runner_for(kind, game, options)),
        frames_(*runner_, {reference.ending.last_tick, reference.inputs_after(0)}),
        restores_(kind == AuditKind::restore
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
          if (std::optional<AuditFinding> refused = move_to_fresh_instance()) {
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

  /// Runs up to `tick` without comparing, and restores where `compare` did, up to `last_restore`.
  /// Returns whether it got there.
  bool run_to(Tick tick, std::optional<Tick> last_restore) {
    try {
      while (next_restore() <= last_restore) {
        options_.advance(0);
        if (!frames_.advance_to(next_restore()) || move_to_fresh_instance()) {
          return false;
        }
      }
      return frames_.advance_to(tick);
    } catch (const RunFailure&) {
      return false;
    }
  }

 private:
  /// Restores are evenly spaced but avoid whole seconds, when timers tend to be idle.
  [[nodiscard]] Tick next_restore() const {
    if (restored_ == restores_) {
      return ~Tick{0};
    }
    const std::uint64_t ticks = reference_.ending.last_tick;
    return static_cast<Tick>(restored_ * ticks / restores_ +
                             Random{restored_}.below(ticks / restores_));
  }

  /// Returns a finding if the fresh instance refuses the snapshot.
  std::optional<AuditFinding> move_to_fresh_instance() {
    const Tick tick = runner_->tick();
    const Snapshot snapshot = runner_->snapshot();
    ++restored_;
    restored_at_ = tick;
    runner_->start(reference_.header.spec);
    try {
      runner_->restore(snapshot, tick);
    } catch (const Error& error) {
      return AuditFinding{{tick}, tick, error.what()};
    }
    frames_.reload();
    frames_.end_batch_at(next_restore());
    return std::nullopt;
  }

  const LoadedRecording& reference_;
  const AuditOptions& options_;
  std::unique_ptr<Runner> runner_;
  RunnerSource frames_;
  Tick restores_;
  Tick restored_ = 0;
  std::optional<Tick> restored_at_;
};

/// Reruns both sides up to the divergence to diff their fields, since the recording has only
/// hashes.
void add_fields(AuditFinding& finding, AuditKind kind, const Game& game,
                const LoadedRecording& reference, const AuditOptions& options) {
  const Tick tick = finding.divergence.tick;
  Rerun base(AuditKind::twice, game, reference, options);
  if (!base.run_to(tick, std::nullopt)) {
    return;
  }
  std::vector<Bytes> heap_padding;
  if (kind == AuditKind::twice) {
    std::this_thread::sleep_for(clock_margin);
    heap_padding = shuffle_heap();
  }
  Rerun head(kind, game, reference, options);
  if (head.run_to(tick, finding.restored_at)) {
    DivergenceTracker tracker(base.frames(), head.frames(), LayoutChanges::declared);
    tracker.compare();
    finding.divergence = tracker.divergence().value_or(finding.divergence);
  }
}

}  // namespace

std::optional<AuditFinding> audit(AuditKind kind, const Game& game,
                                  const LoadedRecording& reference, const AuditOptions& options) {
  std::optional<AuditFinding> finding;
  {
    const std::vector<Bytes> heap_padding =
        kind == AuditKind::twice ? shuffle_heap() : std::vector<Bytes>{};
    finding = Rerun(kind, game, reference, options).compare();
  }
  if (finding && finding->failure.empty()) {
    add_fields(*finding, kind, game, reference, options);
    finding->divergence.visible_tick.reset();  // an audit stops at the first difference of any kind
  }
  return finding;
}

}  // namespace lockstep
