#include "replayer/audit/audit.h"

#include <algorithm>
#include <thread>

#include "core/base/random.h"
#include "replayer/compare/common_field_diff.h"
#include "replayer/process/remote_runner.h"

namespace lockstep {
namespace {

constexpr Tick longest_batch = 600;

/// Leaves the allocator's free lists in a random order, so that the addresses it hands out next do
/// not rise as they did the first time. Keep what it returns meanwhile, or the gaps close again.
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

/// One more run of a take, under the conditions of one audit.
class Rerun {
 public:
  Rerun(std::unique_ptr<Runner> runner, const Take& take, Tick restores,
        const AuditOptions& options)
      : runner_(std::move(runner)),
        take_(take),
        options_(options),
        restores_(std::min(restores, take.last_tick())) {
    runner_->start(take.spec);
  }

  [[nodiscard]] Runner& runner() const { return *runner_; }
  [[nodiscard]] std::optional<Tick> restored_at() const { return restored_at_; }

  /// Runs up to `last`. With `compare`, returns at the first tick that is not the take's.
  std::optional<AuditFinding> run_to(Tick last, bool compare) {
    std::optional<AuditFinding> found = compare ? compared(0, runner_->hashes()) : std::nullopt;
    while (!found && runner_->tick() < last) {
      const Tick from = runner_->tick();
      if (from == next_restore()) {
        found = move_to_fresh_instance();
        continue;
      }
      const Tick to = std::min({last, from + longest_batch, next_restore()});
      const StepResult stepped =
          runner_->step({to - from, {&take_.inputs[from + 1], &take_.inputs[to] + 1}});
      for (Tick step = 0; compare && !found && step < stepped.hashes.size(); ++step) {
        found = compared(from + step + 1, stepped.hashes[step]);
      }
      if (!found && !stepped.failure.empty()) {
        found = {
            {from + static_cast<Tick>(stepped.hashes.size()) + 1}, restored_at_, stepped.failure};
      }
      options_.advance(compare ? to - from : 0);
    }
    return found;
  }

 private:
  /// Evenly spread, but nudged off whole seconds, at which a game's timers tend to rest.
  [[nodiscard]] Tick next_restore() const {
    if (restored_ == restores_) {
      return ~Tick{0};
    }
    const std::uint64_t ticks = take_.last_tick();
    return static_cast<Tick>(restored_ * ticks / restores_ +
                             Random{restored_}.below(ticks / restores_));
  }

  [[nodiscard]] std::optional<AuditFinding> compared(Tick tick, const TickHashes& hashes) const {
    if (hashes == take_.hashes[tick]) {
      return std::nullopt;
    }
    return AuditFinding{{.tick = tick, .sections = differing_parts(take_.hashes[tick], hashes)},
                        restored_at_};
  }

  std::optional<AuditFinding> move_to_fresh_instance() {
    const Tick tick = runner_->tick();
    const Snapshot snapshot = runner_->snapshot();
    ++restored_;
    restored_at_ = tick;
    runner_->start(take_.spec);
    try {
      runner_->restore(snapshot, tick);
    } catch (const Error& error) {
      return AuditFinding{{tick}, tick, error.what()};
    }
    return compared(tick, runner_->hashes());
  }

  std::unique_ptr<Runner> runner_;
  const Take& take_;
  const AuditOptions& options_;
  Tick restores_;
  Tick restored_ = 0;
  std::optional<Tick> restored_at_;
};

Rerun rerun_for(AuditKind kind, const Game& game, const Take& take, const AuditOptions& options) {
  if (kind != AuditKind::process) {
    return {local_runner(game), take, kind == AuditKind::restore ? options.restores : 0, options};
  }
  ChildCommand child = options.self;
  child.environment["MALLOC_PERTURB_"] = "165";
  child.environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0";  // its blocks are not filled
  std::unique_ptr<Runner> runner;
  try {
    runner = remote_runner(game, child);
  } catch (const Error& error) {
    throw Error(std::string(error.what()) +
                ". Under an emulator, set LOCKSTEP_SELF to the command that starts this program");
  }
  return {std::move(runner), take, 0, options};
}

/// A take has only hashes, so both runs are made again up to the tick, to see their fields there.
void add_fields(AuditFinding& finding, AuditKind kind, const Game& game, const Take& take,
                const AuditOptions& options) {
  const Tick tick = finding.divergence.tick;
  Rerun plain(local_runner(game), take, 0, options);
  plain.run_to(tick, false);
  std::vector<Bytes> gaps;
  if (kind == AuditKind::twice) {
    std::this_thread::sleep_for(clock_margin);
    gaps = shuffle_heap();
  }
  Rerun audited = rerun_for(kind, game, take, options);
  audited.run_to(tick, false);
  if (finding.restored_at == tick) {
    audited.run_to(tick + 1, false);  // which ends at the restore that differs
  }
  Runner& base = plain.runner();
  Runner& head = audited.runner();
  if (base.tick() == tick && head.tick() == tick && base.hashes() != head.hashes()) {
    finding.divergence = CommonFieldDiff(base.header(), head.header())
                             .compare(tick, base.frame(tick), head.frame(tick));
  }
}

}  // namespace

std::optional<AuditFinding> audit(AuditKind kind, const Game& game, const Take& take,
                                  const AuditOptions& options) {
  std::optional<AuditFinding> finding;
  {
    const std::vector<Bytes> gaps =
        kind == AuditKind::twice ? shuffle_heap() : std::vector<Bytes>{};
    finding = rerun_for(kind, game, take, options).run_to(take.last_tick(), true);
  }
  if (finding && finding->failure.empty()) {
    add_fields(*finding, kind, game, take, options);
  }
  return finding;
}

}  // namespace lockstep
